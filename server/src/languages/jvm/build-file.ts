/** What one build file says of its module, whichever tool reads it. */
export interface BuildFile {
  /** As `group:artifact`, or a plugin's id. The module's own name is among them. */
  dependencies: string[];
  /** Qualified names of the classes that start it. */
  mainClasses: string[];
  /** It builds something to run or to deploy. */
  isProgram: boolean;
  /** It is uploaded to a repository, for others to depend on. */
  isPublished: boolean;
}

export interface BuildTool {
  fileName: RegExp;
  /** Throws a SyntaxError, whose message is shown to users, for a file that is not of its kind. */
  read(text: string): BuildFile;
}

/** The first group of each match. */
export const captures = (text: string, pattern: RegExp): string[] =>
  Array.from(text.matchAll(pattern), (match) => match[1] ?? '');

export const withoutXmlComments = (text: string): string => text.replaceAll(/<!--[^]*?(?:-->|$)/g, '');

/** A comment starts after white space, so that a URL or a glob is none. */
export const withoutComments = (text: string): string =>
  text.replaceAll(/(?<!\S)(?:\/\/.*|\/\*[^]*?(?:\*\/|$))/g, '');
