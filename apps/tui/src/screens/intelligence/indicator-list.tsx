import {
  indicatorMarksView,
  indicatorsView,
  LOOKUP_COLUMNS,
  lookUpText,
  lookupSentence,
  markedSentence,
  type ApiClient,
} from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, MARK_KINDS, mayCall, type Indicator, type NewMarks } from '@parapet/core';
import { useState, type ReactElement } from 'react';
import { indicatorDetails } from '../../details/indicator';
import type { Details } from '../../text/details';
import { DetailsPanel, type DetailsProps } from '../../ui/details-panel';
import { choiceField, listField, textField, type FormSpec } from '../../ui/form-fields';
import { bind } from '../../ui/keys/key-table';
import { ListBrowser } from '../../ui/list-browser';
import { useShell } from '../../ui/shell-context';
import type { ScreenProps } from '../../ui/space';
import { useRowKeys } from '../../ui/use-row-keys';

const NO_SIGHTINGS = { title: 'None is in the logs', hint: 'Press o to show all.' };

const MARK_FORM: FormSpec = {
  title: 'Allow or mark values',
  endpoint: api.indicatorMarks.create,
  initial: { kind: 'allowed' },
  fields: () => [
    listField('values', 'Values', 'with commas between'),
    choiceField('kind', 'Mark', MARK_KINDS),
    textField('note', 'Note'),
  ],
  async save(client, changes) {
    const body = { ...MARK_FORM.initial, values: [], ...changes } as unknown as NewMarks;
    await client.call(api.indicatorMarks.create, { body });
    return markedSentence(body.kind, body.values);
  },
};

function IndicatorDetails({ item, ...place }: DetailsProps<Indicator>): ReactElement {
  const { data, error } = useCall(api.indicators.lookUp, { query: { value: item.ioc } });
  // A mark gives a shared indicator another id, but not another value.
  const indicator =
    data?.find(({ id }) => id === item.id) ?? data?.find(({ ioc }) => ioc === item.ioc) ?? item;
  const keys = useRowKeys(indicatorsView, indicator);
  const details = indicatorDetails(indicator);
  return <DetailsPanel title="Indicator" details={details} error={error} keys={keys} {...place} />;
}

async function lookUp(client: ApiClient, typed: string): Promise<Details> {
  const results = await lookUpText(client, Buffer.from(typed));
  if (results.length === 0) throw new Error('That holds no address, domain, URL or hash');
  const { total } = await client.call(api.indicators.summary);
  const [only] = results.length === 1 ? (results[0]?.indicators ?? []) : [];
  if (only) return indicatorDetails(only);
  const rows = results.map((result) => LOOKUP_COLUMNS.map((column) => column.cell(result)));
  const title = LOOKUP_COLUMNS.map((column) => column.title).join(' · ');
  return { title: lookupSentence(results, total), fields: {}, sections: [{ title, rows }] };
}

export function IndicatorList({ size }: ScreenProps): ReactElement {
  const { fill } = useShell();
  const [sighted, setSighted] = useState(false);
  const [answer, setAnswer] = useState<Details>();
  const lookupForm: FormSpec = {
    title: 'Look up',
    endpoint: api.indicators.lookUpMany,
    initial: {},
    fields: () => [textField('text', 'Values', 'one, several or any text; defanged or not')],
    async save(client, { text = '' }) {
      setAnswer(await lookUp(client, text as string));
      return 'Looked up';
    },
  };
  const lookUpKey = bind('lookUp', () => fill(lookupForm));
  if (answer) {
    const back = (): void => setAnswer(undefined);
    return (
      <DetailsPanel title="Look-up" details={answer} keys={[lookUpKey]} size={size} onBack={back} />
    );
  }
  return (
    <ListBrowser
      view={sighted ? { ...indicatorsView, empty: NO_SIGHTINGS } : indicatorsView}
      title={sighted ? 'Indicators in our logs' : undefined}
      query={sighted ? { sighted: 'true' } : {}}
      keys={[lookUpKey, bind('sighted', () => setSighted(!sighted))]}
      Details={IndicatorDetails}
      size={size}
    />
  );
}

export function MarkList({ size }: ScreenProps): ReactElement {
  const { identity, fill } = useShell();
  const keys = mayCall(identity, MARK_FORM.endpoint) ? [bind('add', () => fill(MARK_FORM))] : [];
  return <ListBrowser view={indicatorMarksView} keys={keys} size={size} />;
}
