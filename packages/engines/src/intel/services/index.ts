import { feodoReader } from './feodo';
import { hibpReader } from './hibp';
import { ransomLookReader } from './ransomlook';
import { ransomwhereReader } from './ransomwhere';
import { threatFoxReader } from './threatfox';
import { urlhausReader } from './urlhaus';

export const SERVICE_READERS = [
  feodoReader,
  hibpReader,
  ransomLookReader,
  ransomwhereReader,
  threatFoxReader,
  urlhausReader,
];
