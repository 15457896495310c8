import { ruleCaveat, ruleFacts, rulesView } from '@parapet/api-client';
import { useCall, useWrite } from '@parapet/api-client/react';
import { api, quoteQueryValue, ruleDetector, SEVERITIES, type RuleDetail } from '@parapet/core';
import { Crosshair, Pencil } from 'lucide-react';
import type { ReactElement } from 'react';
import { LinkButton } from '../../ui/button';
import { Facts } from '../../ui/facts';
import { huntPath } from '../../ui/hunt-link';
import { Row, Section } from '../../ui/layout';
import { ActionButtons } from '../../ui/list/row-actions';
import { SidePanel } from '../../ui/modal';
import { Notice } from '../../ui/notice';
import { Select } from '../../ui/select';
import { Loaded } from '../../ui/states';
import { toast, toastFailure } from '../../ui/toast';
import { useUrlState } from '../../ui/url-state';
import { useMay } from '../../ui/viewer';
import { alertsPath } from '../alerts/alerts-path';
import { DetectorResponses } from '../responses/detector-responses';
import { Backtester } from './backtester';
import { editorPath, RULE_PARAMETER } from './rule-paths';
import styles from './rules.module.css';

function SeverityChoice({ rule }: { rule: RuleDetail }): ReactElement {
  const update = useWrite(api.rules.update);
  const choices = SEVERITIES.map((id) => ({
    id,
    label: `Severity: ${id}`,
  }));

  function choose(id: string): void {
    const severity = SEVERITIES.find((one) => one === id && one !== rule.writtenSeverity) ?? null;
    update.mutateAsync({ params: { id: rule.id }, body: { severity } }).then(
      (saved) => toast({ title: `Its alerts will be ${saved.severity}` }),
      (error: unknown) => toastFailure('The severity was not changed', error),
    );
  }

  return <Select label="Severity" choices={choices} value={rule.severity} onChange={choose} />;
}

function Lines({ title, lines }: { title: string; lines: string[] }): ReactElement | null {
  if (lines.length === 0) return null;
  return (
    <Section title={title}>
      <ul className={styles.lines}>
        {[...new Set(lines)].map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </Section>
  );
}

function Details({ rule, onClose }: { rule: RuleDetail; onClose: () => void }): ReactElement {
  const mayChange = useMay()(api.rules.update);
  const caveat = ruleCaveat(rule);
  const detector = ruleDetector(rule.id);
  const canAlert = rule.type !== 'filter';
  return (
    <>
      {caveat && <Notice tone={rule.problem ? 'medium' : 'info'}>{caveat}</Notice>}
      {rule.description && <p className={styles.description}>{rule.description}</p>}
      <Row>
        {mayChange && (
          <LinkButton icon={Pencil} to={editorPath(rule.id)}>
            {rule.editable ? 'Edit' : 'Copy and edit'}
          </LinkButton>
        )}
        <ActionButtons view={rulesView} item={rule} onDeleted={onClose} />
        {mayChange && canAlert && <SeverityChoice rule={rule} />}
        {rule.query && (
          <LinkButton icon={Crosshair} to={huntPath(rule.query)}>
            Hunt
          </LinkButton>
        )}
        {rule.alerts > 0 && (
          <LinkButton to={alertsPath(`detector:${quoteQueryValue(detector)}`, 'all')}>
            Its alerts
          </LinkButton>
        )}
      </Row>
      <Facts facts={ruleFacts(rule)} />
      {mayChange && canAlert && rule.kind === 'sigma' && <Backtester text={rule.text} />}
      {canAlert && <DetectorResponses detector={detector} />}
      <Lines title="Known false positives" lines={rule.falsePositives} />
      <Lines title="References" lines={rule.references} />
      <Section title="Text">
        <pre className={styles.text}>{rule.text}</pre>
      </Section>
    </>
  );
}

function RulePanel({ id, onClose }: { id: string; onClose: () => void }): ReactElement {
  const rule = useCall(api.rules.get, { params: { id } });
  return (
    <SidePanel wide title={rule.data?.title ?? 'Rule'} onClose={onClose}>
      <Loaded query={rule}>{(detail) => <Details rule={detail} onClose={onClose} />}</Loaded>
    </SidePanel>
  );
}

/** The side panel of whichever rule the URL names. */
export function SelectedRule(): ReactElement | null {
  const url = useUrlState();
  const id = url.get(RULE_PARAMETER);
  const close = (): void => url.set({ [RULE_PARAMETER]: null });
  return id ? <RulePanel key={id} id={id} onClose={close} /> : null;
}
