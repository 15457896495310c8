import {
  analysisFacts,
  foundSentence,
  observable,
  trackingSentence,
  WalletSecretError,
  type TextAnalysis,
} from '@parapet/api-client';
import { messageOf, type TrackedAnalysis } from '@parapet/core';
import { ScanSearch, X } from 'lucide-react';
import { useEffect, useRef, useState, type KeyboardEvent, type ReactElement } from 'react';
import { Button, IconButton } from '../../ui/button';
import { Facts } from '../../ui/facts';
import fields from '../../ui/form/fields.module.css';
import { Card, Muted, Row, Stack } from '../../ui/layout';
import { Notice } from '../../ui/notice';
import { LabelButton } from './labels';
import { Coverage, Findings } from './screening';
import { OpenWallet, TrackButton } from './track-button';
import { useAnalysis } from './use-analysis';
import styles from './wallets.module.css';

const MOST_SHOWN = 50;

function Analysis(props: { analysis: TrackedAnalysis; isFound: boolean }): ReactElement {
  const { analysis, isFound } = props;
  const { address, valid, reason, findings, walletId } = analysis;
  if (!valid) {
    return (
      <Stack>
        <Notice tone="critical">
          <strong>Not a valid address.</strong> {reason}
          <p>
            <code>{address}</code>
          </p>
        </Notice>
        {findings.length > 0 && <Findings screening={analysis} />}
      </Stack>
    );
  }
  return (
    <div className={styles.analysis}>
      <Stack>
        <Findings screening={analysis} />
        <Facts facts={{ Address: observable(address), ...analysisFacts(analysis) }} />
        <Row>
          {walletId && <OpenWallet small id={walletId} />}
          {isFound && <TrackButton address={address} />}
          <LabelButton small address={address} />
          {!isFound && <Muted>{trackingSentence(analysis)}</Muted>}
        </Row>
      </Stack>
      <Coverage screening={analysis} />
    </div>
  );
}

function Answer({ answer, onClose }: { answer: TextAnalysis; onClose: () => void }): ReactElement {
  const { analyses, isNote } = answer;
  return (
    <Card
      title={isNote ? foundSentence(analyses) : 'Address analysis'}
      aside={<IconButton small icon={X} label="Close the analysis" onClick={onClose} />}
    >
      <ul className={styles.analyses}>
        {analyses.slice(0, MOST_SHOWN).map((analysis) => (
          <li key={analysis.address}>
            <Analysis analysis={analysis} isFound={isNote} />
          </li>
        ))}
        {analyses.length === 0 && (
          <li>
            <Muted>Analyze an address by itself to learn what is wrong with it.</Muted>
          </li>
        )}
        {analyses.length > MOST_SHOWN && (
          <li>
            <Muted>
              These are the {MOST_SHOWN} of greatest risk. For all of them, pipe the text to{' '}
              <code>parapet address analyze</code>.
            </Muted>
          </li>
        )}
      </ul>
    </Card>
  );
}

export function Analyzer({ initial }: { initial: string }): ReactElement {
  const [text, setText] = useState(initial);
  const { data, error, mutate, isPending, reset } = useAnalysis();
  const input = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (initial) input.current?.focus();
  }, [initial]);
  const isReady = text.trim() !== '' && !isPending;

  function submit(): void {
    if (!isReady) return;
    const clear = (): void => setText((now) => (now === text ? '' : now));
    // After any other failure, what was pasted stays for another try.
    mutate(text, {
      onSuccess: clear,
      onError: (failure) => failure instanceof WalletSecretError && clear(),
    });
  }

  function submitOnEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    submit();
  }

  return (
    <>
      <div className={styles.analyzer}>
        {/* A browser's spelling service may send the text to its maker. */}
        <textarea
          ref={input}
          rows={1}
          className={fields.control}
          aria-label="Address or ransom note"
          aria-describedby="analyzer-hint"
          placeholder="An address, or a whole note"
          spellCheck={false}
          autoCapitalize="off"
          autoComplete="off"
          autoCorrect="off"
          value={text}
          onChange={({ target }) => setText(target.value)}
          onKeyDown={submitOnEnter}
        />
        <Button variant="primary" icon={ScanSearch} disabled={!isReady} onClick={submit}>
          {isPending ? 'Analyzing...' : 'Analyze'}
        </Button>
        <p id="analyzer-hint">
          Bitcoin, Ethereum, Monero, Litecoin, Bitcoin Cash, Dogecoin or Tron. It is screened on
          this server, against your own copies of the lists.
        </p>
      </div>
      {error && <Notice tone="critical">{messageOf(error)}</Notice>}
      <div aria-live="polite" className={styles.answer}>
        {data && <Answer answer={data} onClose={reset} />}
      </div>
    </>
  );
}
