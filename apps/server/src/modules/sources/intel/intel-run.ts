import type { IntelFile } from '../../indicators/intake/read-intel.task';
import type { SourceRun } from '../source-kinds';

export interface LoadOptions {
  /** The files are all that the source has, so what they lack is dropped. */
  replaces?: boolean;
  /** Which files with no record may pass: none, those that are plainly empty, or any. */
  empty: 'fails' | 'unless-unreadable' | 'passes';
}

/** A fetch whose data is threat intelligence. */
export interface IntelRun<Cursor extends object> extends SourceRun<Cursor> {
  /** Given today to indicators that have no expiry of their own. */
  expiresAt?: string;
  /** Loads the files and stores the cursor, both or neither. */
  load(files: IntelFile[], cursor: Cursor, options: LoadOptions): Promise<void>;
}
