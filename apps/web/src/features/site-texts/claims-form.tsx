import {
  api,
  MAX_BADGES,
  MAX_BENEFITS,
  MAX_HIGHLIGHTS,
  MAX_STATS,
  type SiteTexts,
  type VersionedSiteTexts,
} from '@parapet/core';
import { useState, type ReactElement } from 'react';
import { InputField, ProseField } from '../../ui/form/fields';
import { Form } from '../../ui/form/form';
import { Card, Pair, Stack } from '../../ui/layout';
import type { Editing } from './draft';
import { RowsField } from '../../ui/form/rows-field';
import styles from './site-texts.module.css';

type Line = {
  [Key in keyof SiteTexts]: SiteTexts[Key] extends string ? Key : never;
}[keyof SiteTexts];

const asRows = (texts: string[]): { text: string }[] => texts.map((text) => ({ text }));

function filled<Row extends Record<string, string>>(rows: Row[]): Row[] {
  return rows.filter((row) => Object.values(row).some((part) => part.trim()));
}

export function ClaimsForm(editing: Editing<VersionedSiteTexts>): ReactElement {
  const { start, version, onSaved, onRefused } = editing;
  const [highlights, setHighlights] = useState(start.highlights);
  const [stats, setStats] = useState(start.stats);
  const [badges, setBadges] = useState(asRows(start.badges));
  const [benefits, setBenefits] = useState(asRows(start.enterpriseBenefits));

  const line = (name: Line, label: string, hint?: string): ReactElement => (
    <InputField name={name} label={label} hint={hint} required={false} defaultValue={start[name]} />
  );

  return (
    <Form
      endpoint={api.siteTexts.update}
      fixed={{
        version,
        highlights: filled(highlights),
        stats: filled(stats),
        badges: filled(badges).map(({ text }) => text),
        enterpriseBenefits: filled(benefits).map(({ text }) => text),
      }}
      submit="Publish"
      pending="Publishing..."
      onDone={onSaved}
      onRefused={onRefused}
    >
      <div className={styles.columns}>
        <Stack>
          <Card padded title="Who you are">
            <Pair>
              {line('operatorName', 'Name', 'In the footer and on the legal pages')}
              {line('generalEmail', 'General e-mail')}
            </Pair>
            <ProseField
              name="postalAddress"
              label="Postal address"
              defaultValue={start.postalAddress}
            />
          </Card>
          <Card padded title="Landing page">
            <RowsField
              label="Marketing blocks"
              noun="block"
              most={MAX_HIGHLIGHTS}
              parts={{ title: 'Title', text: 'Text' }}
              rows={highlights}
              onChange={setHighlights}
            />
            <RowsField
              label="Stats"
              noun="stat"
              most={MAX_STATS}
              parts={{ value: 'Value', label: 'Label' }}
              rows={stats}
              onChange={setStats}
            />
            <RowsField
              label="Compliance badges"
              noun="badge"
              most={MAX_BADGES}
              parts={{ text: 'Text' }}
              rows={badges}
              onChange={setBadges}
            />
          </Card>
        </Stack>
        <Stack>
          <Card padded title="Support">
            <Pair>
              {line('supportEmail', 'Support e-mail')}
              {line('responseTime', 'Response time', 'Such as "24 hours"')}
            </Pair>
            <Pair>
              {line('emergencyEmail', 'Emergency e-mail')}
              {line('emergencyResponseTime', 'Emergency response time', 'Such as "15 minutes"')}
            </Pair>
            <Pair>
              {line('emergencyHours', 'Emergency hours')}
              {line('phoneHours', 'Phone hours')}
            </Pair>
            <Pair>
              {line('chatLink', 'Start Chat link')}
              {line('chatHours', 'Live chat hours')}
            </Pair>
            {line('forumLink', 'Community Forum link')}
          </Card>
          <Card padded title="Enterprise support">
            <Pair>
              {line('upgradeLink', 'Upgrade link')}
              {line('enterpriseHours', 'Enterprise hours', 'Such as "24/7"')}
            </Pair>
            <RowsField
              label="Benefits"
              noun="benefit"
              most={MAX_BENEFITS}
              parts={{ text: 'Text' }}
              rows={benefits}
              onChange={setBenefits}
            />
          </Card>
        </Stack>
      </div>
    </Form>
  );
}
