export interface Reading {
  url: string;
  text: string;
}
