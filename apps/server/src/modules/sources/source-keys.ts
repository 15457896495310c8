import { Injectable } from '@nestjs/common';
import { InstallKey } from '../../platform/config/install-key';
import { SourceFailure } from './source-failure';
import type { SourceRow } from './source.entity';

const TELLING_LENGTH = 8;

/** For text that may quote a reply, which can echo the key, whole or cut short. */
export function withoutKey(text: string, key: string | null): string {
  if (!key) return text;
  const forms = `${key}\n${encodeURIComponent(key)}`.toLowerCase();
  const length = Math.min(TELLING_LENGTH, key.length);
  let [clean, hiddenUntil] = ['', -1];
  for (let at = 0; at < text.length; at += 1) {
    const piece = text.slice(at, at + length);
    if (piece.length === length && forms.includes(piece.toLowerCase())) {
      if (at > hiddenUntil) clean += '[key]';
      hiddenUntil = at + length;
    }
    if (at >= hiddenUntil) clean += text[at];
  }
  return clean;
}

@Injectable()
export class SourceKeys {
  constructor(private readonly installKey: InstallKey) {}

  seal(id: string, key: string | null): string | null {
    return key && this.installKey.seal(`source ${id}`, key);
  }

  open({ id, sealedKey }: SourceRow): string | null {
    const key = sealedKey && this.installKey.unseal(`source ${id}`, sealedKey);
    if (sealedKey && !key)
      throw new SourceFailure("Its key was encrypted with another install's secret. Give it again");
    return key;
  }
}
