import { useCall, useWrite } from '@parapet/api-client/react';
import { api, ruleKindOf, rulePath, type Rule, type RuleDetail } from '@parapet/core';
import { useEffect, useState, type ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { Button } from '../../../ui/button';
import { confirm } from '../../../ui/confirm';
import { Row, Section } from '../../../ui/layout';
import { Notice } from '../../../ui/notice';
import { Loaded } from '../../../ui/states';
import { toast, toastFailure } from '../../../ui/toast';
import { useViewer } from '../../../ui/viewer';
import { Backtester } from '../backtester';
import { NEW_RULE, NEW_YARA_RULE } from '../rule-paths';
import styles from '../rules.module.css';
import { CodeBox } from './code-box';
import { firstDraft, firstYaraDraft } from './first-draft';
import { useCheck, Validation } from './validation';
import { YaraNotes } from './yara-notes';

function useWarningOnLeaving(isUnsaved: boolean): void {
  useEffect(() => {
    const warn = (event: Event): void => event.preventDefault();
    if (isUnsaved) window.addEventListener('beforeunload', warn);
    return () => window.removeEventListener('beforeunload', warn);
  }, [isUnsaved]);
}

interface WorkbenchProps {
  /** It follows the server, so that another person's change shows before this one is saved. */
  latest?: RuleDetail;
  draft?: (author: string) => string;
}

function Workbench({ latest, draft = firstDraft }: WorkbenchProps): ReactElement {
  const { name } = useViewer().identity;
  const navigate = useNavigate();
  const [base, setBase] = useState(latest);
  const [initial] = useState(() => latest?.text ?? draft(name));
  const [text, setText] = useState(initial);
  const isYara = ruleKindOf(text) === 'yara';
  const checked = useCheck(text);
  const [create, rewrite] = [useWrite(api.rules.create), useWrite(api.rules.rewrite)];
  const isSaving = create.isPending || rewrite.isPending || create.isSuccess || rewrite.isSuccess;
  useWarningOnLeaving(text !== initial);

  async function store(enabled: boolean | undefined): Promise<Rule | undefined> {
    if (base?.editable) {
      const { id, version } = base;
      return rewrite.mutateAsync({ params: { id }, body: { text, version, enabled } });
    }
    return (await create.mutateAsync({ body: { text, enabled: enabled ?? !!base?.enabled } })).at(
      -1,
    );
  }

  function save(enabled?: boolean): void {
    if (isSaving) return;
    store(enabled).then(
      (saved) => {
        const description = saved?.enabled
          ? `It is being matched against the stored ${isYara ? 'files' : 'events'}.`
          : 'It is off.';
        toast({ title: 'Saved the rule', description });
        return navigate(saved ? rulePath(saved.id) : '/rules');
      },
      (error: unknown) => toastFailure('Could not save', error),
    );
  }

  async function leave(): Promise<void> {
    const question = 'Your changes to this rule will be lost.';
    if (text === initial || (await confirm({ question, action: 'Discard' })))
      await navigate(base ? rulePath(base.id) : '/rules');
  }

  const isOvertaken = latest && base && !isSaving && latest.text !== base.text;
  return (
    <div className={styles.workbench}>
      <Section title={base?.title ?? 'New rule'}>
        {base && !base.editable && (
          <Notice tone="info">
            This rule is from {base.source}. Your copy takes its place in this organisation; give it
            another {isYara ? 'name' : 'id and name'} to run both.
          </Notice>
        )}
        {isOvertaken && (
          <>
            <Notice
              tone="medium"
              action={
                <Button small onClick={() => setBase(latest)}>
                  Mine replaces it
                </Button>
              }
            >
              {latest.updatedBy} has saved the text below since you began. Take what you need of it.
            </Notice>
            <pre className={styles.text}>{latest.text}</pre>
          </>
        )}
        <CodeBox
          label="Rule text"
          initial={initial}
          onChange={setText}
          problems={checked?.text === text ? checked.check?.problems : undefined}
        />
        <Validation checked={checked} />
        <Row>
          <Button variant="primary" aria-disabled={isSaving} onClick={() => save()}>
            Save
          </Button>
          {!base?.enabled && (
            <Button aria-disabled={isSaving} onClick={() => save(true)}>
              Save and turn on
            </Button>
          )}
          <Button variant="quiet" onClick={() => void leave()}>
            Cancel
          </Button>
        </Row>
      </Section>
      {isYara ? <YaraNotes /> : <Backtester text={text} />}
    </div>
  );
}

function StoredRule({ id }: { id: string }): ReactElement {
  const rule = useCall(api.rules.get, { params: { id } });
  return <Loaded query={rule}>{(latest) => <Workbench latest={latest} />}</Loaded>;
}

export default function RuleEditor({ id }: { id: string }): ReactElement {
  if (id === NEW_YARA_RULE) return <Workbench draft={firstYaraDraft} />;
  return id === NEW_RULE ? <Workbench /> : <StoredRule id={id} />;
}
