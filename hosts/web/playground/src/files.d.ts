// The bundler gives these as their text.
declare module "examples/*" {
  const text: string;
  export default text;
}

declare module "*.jsonc" {
  const text: string;
  export default text;
}
