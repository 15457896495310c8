import { feodoReader, threatFoxReader, urlhausReader } from './abuse-ch';
import { hibpReader } from './hibp';
import { ransomLookReader } from './ransomlook';

export const SERVICE_READERS = [
  feodoReader,
  hibpReader,
  ransomLookReader,
  threatFoxReader,
  urlhausReader,
];
