import { attachedSentence, type Tone } from '@parapet/api-client';
import { useWrite } from '@parapet/api-client/react';
import { api, messageOf, type MemoryDump } from '@parapet/core';
import { Paperclip } from 'lucide-react';
import { useRef, useState, type ReactElement } from 'react';
import { Button } from '../../ui/button';
import { Copyable } from '../../ui/copy';
import { DialogButton } from '../../ui/dialog-button';
import { Row } from '../../ui/layout';
import { Notice } from '../../ui/notice';
import { useFileDrop } from '../imports/use-file-drop';

const EXAMPLE = 'vol -r json -f DUMP windows.pstree > pstree.json';

interface Outcome {
  tone: Tone;
  name: string;
  sentence: string;
}

function Attaching({ dump, close }: { dump: MemoryDump; close: () => void }): ReactElement {
  const attach = useWrite(api.memoryDumps.attach);
  const picker = useRef<HTMLInputElement>(null);
  const [outcomes, setOutcomes] = useState<Outcome[]>([]);

  async function send(files: File[]): Promise<void> {
    for (const file of files) {
      const { name } = file;
      const outcome = await attach
        .mutateAsync({ params: { id: dump.id }, query: { name }, file })
        .then(
          (answer): Outcome => ({
            name,
            tone: answer.warnings.length > 0 ? 'medium' : 'good',
            sentence: [`${attachedSentence(answer)}.`, ...answer.warnings].join(' '),
          }),
          (error: unknown): Outcome => ({ name, tone: 'critical', sentence: messageOf(error) }),
        );
      setOutcomes((all) => [...all, outcome]);
    }
  }
  useFileDrop((files) => void send(files), { exclusive: true });

  return (
    <>
      <Copyable text={EXAMPLE} label="command" />
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          void send([...(target.files ?? [])]);
          target.value = '';
        }}
      />
      {outcomes.map(({ tone, name, sentence }, at) => (
        <Notice key={at} tone={tone}>
          <strong>{name}</strong>: {sentence}
        </Notice>
      ))}
      <Row>
        <Button data-first variant="primary" onClick={() => picker.current?.click()}>
          {attach.isPending ? 'Attaching...' : 'Choose Files'}
        </Button>
        <Button onClick={close}>Done</Button>
      </Row>
    </>
  );
}

export function AttachVolatility({ dump }: { dump: MemoryDump }): ReactElement {
  return (
    <DialogButton
      icon={Paperclip}
      label="Attach Volatility Output"
      description="Run Volatility 3 yourself, and choose or drop the JSON that it wrote: one file for each plugin, such as pstree, cmdline, netscan, malfind or svcscan."
      needs={api.memoryDumps.attach}
      item={dump}
    >
      {(close) => <Attaching dump={dump} close={close} />}
    </DialogButton>
  );
}
