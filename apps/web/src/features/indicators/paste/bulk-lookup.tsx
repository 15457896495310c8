import { isMalicious, lookupSentence, lookUpText } from '@parapet/api-client';
import { useClient } from '@parapet/api-client/react';
import { api } from '@parapet/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { Notice } from '../../../ui/notice';
import { LookupResults } from './lookup-results';
import { PasteForm } from './paste-form';

export function BulkLookup(): ReactElement {
  const client = useClient();
  const lookup = useMutation({
    async mutationFn(text: Blob) {
      const results = await lookUpText(client, text);
      if (results.length === 0) throw new Error('The text holds no address, domain, URL or hash.');
      return { results, listed: (await client.call(api.indicators.summary)).total };
    },
  });
  const { data } = lookup;
  return (
    <>
      <PasteForm
        label="Values"
        hint="One to a line, or any text that holds some; defanged or not. Nothing is stored."
        submit="Look Up"
        work={lookup}
      />
      {data && (
        <Notice tone={data.results.some(isMalicious) ? 'high' : 'info'}>
          {lookupSentence(data.results, data.listed)}
        </Notice>
      )}
      {data && data.listed > 0 && <LookupResults results={data.results} />}
    </>
  );
}
