import { useClient } from '@parapet/api-client/react';
import { api, messageOf, type ExtractedValue } from '@parapet/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { Button } from '../../../ui/button';
import { InputField, SelectField } from '../../../ui/form/fields';
import styles from '../../../ui/form/form.module.css';
import { Pair } from '../../../ui/layout';
import { Notice } from '../../../ui/notice';
import { TLP_OPTIONS } from '../sharing/tlp-options';
import { keepReport, type KeptReport, type Report } from './keep-report';
import { LookupResults } from './lookup-results';
import { PasteForm } from './paste-form';
import { ReportPreview } from './report-preview';
import { Verdict } from './verdict';

const MARKINGS = { '': 'None', ...TLP_OPTIONS };

function Choice(props: {
  found: ExtractedValue[];
  onKept: (kept: KeptReport) => void;
}): ReactElement {
  const { found, onKept } = props;
  const client = useClient();
  const [kept, setKept] = useState(
    () => new Set(found.flatMap((one) => (one.doubt ? [] : one.value))),
  );
  const [name, setName] = useState('');
  const [tlp, setTlp] = useState('');
  const keep = useMutation({
    mutationFn: (report: Report) => keepReport(client, report),
    onSuccess: onKept,
  });
  return (
    <form
      className={styles.form}
      data-long
      onSubmit={(event) => {
        event.preventDefault();
        keep.mutate({ name, tlp, values: found.filter(({ value }) => kept.has(value)) });
      }}
    >
      <Pair>
        <InputField
          name="name"
          label="Name"
          hint="Shown as the source of these indicators."
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
        <SelectField
          name="tlp"
          label="Marking"
          options={MARKINGS}
          value={tlp}
          onChange={({ target }) => setTlp(target.value)}
        />
      </Pair>
      <ReportPreview found={found} kept={kept} onKeep={setKept} />
      {keep.error && <Notice tone="critical">{messageOf(keep.error)}</Notice>}
      <div className={styles.buttons}>
        <Button type="submit" variant="primary" disabled={kept.size === 0 || keep.isPending}>
          {keep.isPending ? 'Matching...' : 'Keep and Search the Logs'}
        </Button>
      </div>
    </form>
  );
}

export function PasteReport(): ReactElement {
  const client = useClient();
  const [kept, setKept] = useState<KeptReport>();
  const reading = useMutation({
    async mutationFn(file: Blob) {
      const { found } = await client.call(api.indicators.extract, { file });
      if (found.length === 0) throw new Error('The text holds no address, domain, URL or hash.');
      return found;
    },
  });
  if (kept)
    return (
      <>
        <Verdict {...kept} />
        {kept.imported.warnings.map((warning) => (
          <Notice key={warning} tone="medium">
            {warning}
          </Notice>
        ))}
        <LookupResults results={kept.results} />
      </>
    );
  return (
    <>
      <PasteForm
        label="Report"
        hint="An advisory, a blog post or a mail. Nothing is stored until you have chosen what to keep."
        submit="Find Indicators"
        work={reading}
      />
      {reading.data && <Choice found={reading.data} onKept={setKept} />}
    </>
  );
}
