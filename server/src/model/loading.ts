/**
 * Scripts that load each other into one space of names, where a call runs whichever function has the name by then.
 * A module's `bases` are the files that it loads, and its members are its functions and the keys below. Only
 * a file that stands alone has no list of bases.
 */

const stemOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1).replace(/(?<=.)\..*/, '');

/** Shared by a file that loads one with such a path, so that the loaded file can find it. */
export const loaderKey = (path: string): string => `< ${stemOf(path)}`;
/** Shared by a file that hands the function on to the programs that it starts. */
export const inheritedKey = (name: string): string => `> ${name}`;
