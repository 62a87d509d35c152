/** The bundler gathers the style sheets that a page imports into one. */
declare module '*.css';
