declare module '*.vert' {
  const text: string;
  export default text;
}
