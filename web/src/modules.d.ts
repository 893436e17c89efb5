// What the plugins in `tools/` make of imports.

declare module "*?brotli" {
  const url: string;
  export default url;
}

declare module "virtual:manual" {
  /** By name. The contents have the name "". */
  const pages: Record<string, string | undefined>;
  export default pages;
}
