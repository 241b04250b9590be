declare const SITE: { version: string; files: string[] };
/** The boards whose proofs come with the static page. */
declare const PROOFS: string[];
