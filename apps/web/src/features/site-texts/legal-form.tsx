import { useWrite } from '@parapet/api-client/react';
import { api, LEGAL_TITLES, type LegalPage, type LegalPageId } from '@parapet/core';
import { RotateCcw } from 'lucide-react';
import { useDeferredValue, useState, type ReactElement } from 'react';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { confirm } from '../../ui/confirm';
import { ProseField } from '../../ui/form/fields';
import { Form } from '../../ui/form/form';
import { Card } from '../../ui/layout';
import { toastFailure } from '../../ui/toast';
import { Markdown } from '../public/markdown';
import type { Editing } from './draft';
import styles from './site-texts.module.css';

export default function LegalForm(props: Editing<LegalPage> & { id: LegalPageId }): ReactElement {
  const { id, start, version, onSaved, onRefused } = props;
  const [text, setText] = useState(start.text);
  const previewed = useDeferredValue(text);
  const { mutateAsync: reset } = useWrite(api.legalPages.reset);

  async function askToReset(): Promise<void> {
    const question = `Your own ${LEGAL_TITLES[id]} will be lost, and the template published in its place.`;
    if (!(await confirm({ question, action: 'Reset' }))) return;
    try {
      onSaved(await reset({ params: { id }, body: { version } }));
    } catch (error) {
      toastFailure('Reset failed', error);
      onRefused();
    }
  }

  const origin = start.template ? (
    <Badge label="Model-written template" tone="medium" />
  ) : (
    <Button small icon={RotateCcw} onClick={() => void askToReset()}>
      Reset to the template
    </Button>
  );

  return (
    <Form
      endpoint={api.legalPages.update}
      params={{ id }}
      fixed={{ version }}
      submit="Publish"
      pending="Publishing..."
      onDone={onSaved}
      onRefused={onRefused}
    >
      <div className={styles.columns}>
        <Card padded title={LEGAL_TITLES[id]} aside={origin}>
          <ProseField
            name="text"
            label="Text"
            hint="Markdown. Publishing a change sets the Last Updated date."
            rows={24}
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
        </Card>
        <Card title="Preview">
          <div className={styles.preview} role="group" aria-label="Preview" tabIndex={0}>
            <Markdown text={previewed} />
          </div>
        </Card>
      </div>
    </Form>
  );
}
