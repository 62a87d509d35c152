/** What holes need to know of the files themselves. */
export interface Disk {
  /** The lines of a file as it was indexed, by workspace path. None when it has changed since. */
  linesOf(path: string): readonly string[];
  /**
   * Whether something that is not indexed may stand at an absolute path, which has no extension: a file or folder
   * of that name exists, or git is told to ignore one, as it is for what a build writes.
   */
  mayProvide(absolutePath: string, extension: string): boolean;
}
