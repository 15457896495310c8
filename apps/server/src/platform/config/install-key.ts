import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from './config';
import { ENTRIES } from './data-folder';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

export const keyFile = ({ dataDir }: Config): string => join(dataDir, ENTRIES.key);

/** The install's one secret, kept outside the database. Each purpose derives its own key from it. */
export class InstallKey {
  constructor(private readonly secret: string) {}

  static find(config: Config): InstallKey | null {
    if (config.secretKey) return new InstallKey(config.secretKey);
    const file = keyFile(config);
    return existsSync(file) ? new InstallKey(readFileSync(file, 'utf8').trim()) : null;
  }

  static ensure(config: Config): InstallKey {
    const found = InstallKey.find(config);
    if (found) return found;
    const [file, key] = [keyFile(config), new InstallKey(randomBytes(32).toString('base64url'))];
    writeFileSync(`${file}.new`, key.asFile(), { mode: 0o600, flush: true });
    renameSync(`${file}.new`, file);
    return key;
  }

  /** Names the key without giving it away. */
  get id(): string {
    return this.sign('key id').slice(0, 16);
  }

  /** Whether records that name these keys, or none yet, are this key's. */
  opens(ids: string[]): boolean {
    return ids.length === 0 || ids.includes(this.id);
  }

  asFile(): string {
    return `${this.secret}\n`;
  }

  sign(purpose: string, ...parts: unknown[]): string {
    const signature = createHmac('sha256', this.derive(`sign ${purpose}`));
    return signature.update(JSON.stringify(parts)).digest('base64url');
  }

  /** Encrypts and authenticates. Put the owner's id in `purpose`, so it cannot be moved to another. */
  seal(purpose: string, text: string): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.derive(`seal ${purpose}`), nonce);
    const body = Buffer.concat([cipher.update(text), cipher.final()]);
    return Buffer.concat([nonce, cipher.getAuthTag(), body]).toString('base64url');
  }

  /** Null when it was altered, or sealed with another key or purpose. */
  unseal(purpose: string, sealed: string): string | null {
    const bytes = Buffer.from(sealed, 'base64url');
    const [nonce, rest] = [bytes.subarray(0, NONCE_BYTES), bytes.subarray(NONCE_BYTES)];
    try {
      const key = this.derive(`seal ${purpose}`);
      const decipher = createDecipheriv(CIPHER, key, nonce, { authTagLength: TAG_BYTES });
      decipher.setAuthTag(rest.subarray(0, TAG_BYTES));
      return Buffer.concat([
        decipher.update(rest.subarray(TAG_BYTES)),
        decipher.final(),
      ]).toString();
    } catch {
      return null;
    }
  }

  private derive(purpose: string): Buffer {
    return createHmac('sha256', this.secret).update(purpose).digest();
  }
}
