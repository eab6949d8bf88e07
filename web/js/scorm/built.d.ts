// What scripts/bundle.mjs fills in.

/** The site's files, beside this module: those that every page needs, and those that only Python does. */
declare const SITE_FILES: Record<"page" | "python", string[]>;

/** The text of launch.js. */
declare const LAUNCH_SCRIPT: string;
