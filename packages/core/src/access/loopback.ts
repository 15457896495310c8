/** Such a link opens only on the computer that it came from, so no phone can follow it. */
export function isLoopbackLink(link: string): boolean {
  return /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(link).hostname);
}
