import { showStream, type StreamFormat } from '@parapet/api-client';
import { useCallOnce, useClient } from '@parapet/api-client/react';
import { api, fillPath } from '@parapet/core';
import { Download } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Button } from '../../ui/button';
import { Notice } from '../../ui/notice';
import { saveLink } from '../../ui/save-file';
import { Empty, Loaded } from '../../ui/states';
import { toastFailure } from '../../ui/toast';
import styles from './network.module.css';

const MOST_BYTES = 1024 * 1024;

export function DownloadPcap({ id }: { id: string }): ReactElement {
  const client = useClient();
  const org = client.options.organisation;
  const path = fillPath(api.captures.download, () => encodeURIComponent(id));
  // The browser streams the link to disk by itself, and would hide a refusal; so ask first.
  const download = (): Promise<void> =>
    client.call(api.captures.stream, { params: { id }, query: { bytes: 1 } }).then(
      () => saveLink('', org ? `${path}?${new URLSearchParams({ org })}` : path),
      (error: unknown) => toastFailure('Could not download', error),
    );
  return (
    <Button icon={Download} onClick={() => void download()}>
      Download pcap
    </Button>
  );
}

export function Stream({ id, format }: { id: string; format: StreamFormat }): ReactElement {
  const [bytes, setBytes] = useState<number>();
  const found = useCallOnce(api.captures.stream, { params: { id }, query: { bytes } });
  const more = (
    <Button small onClick={() => setBytes(MOST_BYTES)}>
      Show More
    </Button>
  );
  return (
    <Loaded query={found}>
      {(stream) => (
        <>
          {stream.turns.length === 0 && (
            <Empty title="Nothing was sent" hint="Its packets carry no data." />
          )}
          <ol aria-label="Stream" className={styles.stream} data-format={format}>
            {showStream(stream, format).map(({ from, heading, lines }, at) => (
              <li key={at} data-from={from}>
                <small>{heading}</small>
                {lines.length > 0 && <pre className={styles.bytes}>{lines.join('\n')}</pre>}
              </li>
            ))}
          </ol>
          {stream.isCut && (
            <Notice tone="info" action={bytes ? undefined : more}>
              The session goes on. Its pcap holds all of it.
            </Notice>
          )}
        </>
      )}
    </Loaded>
  );
}
