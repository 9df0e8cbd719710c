declare module 'punycode.js' {
  const punycode: { decode(encoded: string): string };
  export default punycode;
}
