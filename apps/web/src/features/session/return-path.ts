export const HOME_PATH = '/dashboard';
export const OVERVIEW_PATH = '/home';

/** A way of signing in that leads on to `next`, if there is one. */
export function leadingTo(path: string, next: string): string {
  return next ? `${path}?${new URLSearchParams({ next })}` : path;
}

export function loginPath(from: string): string {
  return leadingTo('/login', from === HOME_PATH ? '' : from);
}

/** Where to go after signing in. Anyone can write the link, so it may only name a page of ours. */
export function returnPath(next: string, otherwise = HOME_PATH): string {
  return /^\/[a-z]/.test(next) ? next : otherwise;
}
