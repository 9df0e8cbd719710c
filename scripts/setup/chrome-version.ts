/** Before this, `storage.local.setAccessLevel` cannot hide keys from content scripts, and every control message fails. */
export const MINIMUM_CHROME = 140;
/** From about this version on, a script can click the toolbar icon. */
export const OPENS_PANEL_FROM = 147;

/** Of what a browser calls itself, such as `HeadlessChrome/140.0.7339.80`. An unknown name is given the benefit of the doubt. */
export function isAtLeast(major: number, product: string): boolean {
  return !(Number(/\/(\d+)\./.exec(product)?.[1]) < major);
}

export function checkChromeVersion(product: string): void {
  if (!isAtLeast(MINIMUM_CHROME, product))
    throw new Error(
      `Tabhand needs Chrome ${MINIMUM_CHROME} or later, and this is ${product}. Update it, or set CHROME_PATH to a newer one.`,
    );
}
