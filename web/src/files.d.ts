/** The bundler copies a module into the built folder, and gives its relative address. */
declare module "*.wasm" {
  const address: string;
  export default address;
}

/** And likewise a certificate. */
declare module "*.cert" {
  const address: string;
  export default address;
}
