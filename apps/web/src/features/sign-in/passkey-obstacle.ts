export interface PasskeySetting {
  /** Where this page was opened. */
  origin: string;
  publicUrl: string;
  secureContext: boolean;
  browserHasPasskeys: boolean;
}

const isBareAddress = (hostname: string): boolean => /^([\d.]+|\[.*\])$/.test(hostname);

/** Why passkeys cannot work here, as a sentence; null when they can. */
export function passkeyObstacle(setting: PasskeySetting): string | null {
  const [page, home] = [new URL(setting.origin), new URL(setting.publicUrl)];
  if (isBareAddress(page.hostname)) {
    return `Passkeys need a host name, and this page is at a bare address (${page.hostname}).`;
  }
  if (!setting.secureContext) return 'Passkeys need HTTPS, and this page came over plain HTTP.';
  // An SSH tunnel may bring localhost to any port.
  const tunnelled = page.hostname === 'localhost' && home.hostname === 'localhost';
  if (page.origin !== home.origin && !tunnelled) {
    return `Passkeys work only at ${home.origin}, and this page is at ${page.origin}.`;
  }
  return setting.browserHasPasskeys ? null : 'This browser does not support passkeys.';
}
