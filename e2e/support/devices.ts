import { expect, type Locator, type Page } from '@playwright/test';
import jsQR from 'jsqr';

/** Gives the browser a fingerprint reader, or a security key, that says yes at once. */
export async function addAuthenticator(page: Page, transport: 'internal' | 'usb' = 'internal') {
  const cdp = await page.context().newCDPSession(page);
  await cdp.send('WebAuthn.enable');
  const { authenticatorId } = await cdp.send('WebAuthn.addVirtualAuthenticator', {
    options: {
      protocol: 'ctap2',
      transport,
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
    },
  });
  return {
    recognises: (isUserVerified: boolean) =>
      cdp.send('WebAuthn.setUserVerified', { authenticatorId, isUserVerified }),
    unplug: () => cdp.send('WebAuthn.removeVirtualAuthenticator', { authenticatorId }),
  };
}

/** Reads a canvas as a camera would, with a decoder that shares no code with the encoder. */
export async function scan(canvas: Locator) {
  const { width, height, pixels } = await canvas.evaluate((drawn: HTMLCanvasElement) => ({
    width: drawn.width,
    height: drawn.height,
    pixels: drawn.getContext('2d').getImageData(0, 0, drawn.width, drawn.height).data.join(),
  }));
  expect([width, height]).toEqual([200, 200]);
  return jsQR(Uint8ClampedArray.from(pixels.split(','), Number), width, height).data;
}
