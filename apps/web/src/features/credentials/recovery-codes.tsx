import { Copy, Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '../../ui/button';
import { copy } from '../../ui/copy';
import { Notice } from '../../ui/notice';
import { saveFile } from '../../ui/save-file';
import styles from './credentials.module.css';

export const WHY_RECOVERY_CODES =
  'With your passphrase, a recovery code signs you in once when your phone or passkey is out of reach.';

export function RecoveryCodes(props: { codes: string[]; onDone: () => void }): ReactElement {
  const lines = `${props.codes.join('\n')}\n`;
  return (
    <>
      <ul aria-label="Recovery codes" className={styles.codes}>
        {props.codes.map((code) => (
          <li key={code}>{code}</li>
        ))}
      </ul>
      <div className={styles.keep}>
        <Button icon={Copy} onClick={() => copy(lines)}>
          Copy
        </Button>
        <Button
          icon={Download}
          onClick={() => saveFile('parapet-recovery-codes.txt', 'text/plain', lines)}
        >
          Save
        </Button>
      </div>
      <Notice tone="info">They are shown only once. Keep them away from this device.</Notice>
      <Button variant="primary" onClick={props.onDone}>
        I have saved them
      </Button>
    </>
  );
}
