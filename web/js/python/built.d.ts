// What scripts/bundle.mjs fills in.

/** The sandbox's page, beside this module. */
declare const FRAME_NAME: string;

/** The files that Python needs, beside this module. A size is in bytes, before any compression by the server. */
declare const DOWNLOADS: Record<"worker" | "wasm" | "stdlib" | "recorder", { name: string; size: number }>;

/** The head of Pyodide's list of packages. The site has none of the packages. */
declare const LOCK_INFO: object;

declare module "pyodide/pyodide.asm.mjs" {
  const createPyodideModule: NonNullable<Parameters<typeof import("pyodide").loadPyodide>[0]>["createPyodideModule"];
  export default createPyodideModule;
}
