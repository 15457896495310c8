import { version } from '../../../../../package.json';

export const VERSION = version;

export const isNewerVersion = (other: string): boolean =>
  other.localeCompare(VERSION, 'en', { numeric: true }) > 0;
