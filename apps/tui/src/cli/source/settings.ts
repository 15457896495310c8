import type { SourceChanges, Tlp } from '@parapet/core';
import { givenKey } from '../given-key';

/** A value is false when its `--no-` flag removes it. */
export interface SettingFlags {
  name?: string;
  url?: string;
  format?: string | false;
  username?: string | false;
  key?: string | false;
  every?: number;
  timeout?: number;
  confidence?: number | false;
  tlp?: Tlp | false;
  expiry?: number | false;
  tag?: string[] | false;
  alertOnContext?: boolean;
}

const orNull = <T>(flag: T | false): T | null => (flag === false ? null : flag);

export async function settingsOf(flags: SettingFlags): Promise<SourceChanges> {
  const { name, url, key, confidence, tag, alertOnContext } = flags;
  return {
    name,
    url,
    format: orNull(flags.format),
    username: orNull(flags.username),
    key: await givenKey(key),
    intervalMinutes: flags.every,
    timeoutSeconds: flags.timeout,
    confidence: typeof confidence === 'number' ? confidence / 100 : orNull(confidence),
    tlp: orNull(flags.tlp),
    expiryDays: orNull(flags.expiry),
    tags: tag === false ? [] : tag,
    alertOnContext,
  };
}
