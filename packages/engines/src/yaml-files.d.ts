/** The bundler gives a YAML file as its text: see `scripts/yaml-as-text.ts`. */
declare module '*.yml' {
  const text: string;
  export default text;
}

declare module '*.yar' {
  const text: string;
  export default text;
}
