import { useWrite } from '@parapet/api-client/react';
import { api, messageOf, type TaxiiDiscovery } from '@parapet/core';
import { Search } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '../../ui/button';
import { SelectField } from '../../ui/form/fields';
import { readValues } from '../../ui/form/read-values';
import { Row } from '../../ui/layout';
import { Notice } from '../../ui/notice';

/** Asks the TAXII server that its form names. */
export function CollectionField(): ReactElement {
  const { mutate, data: collections, error, isPending } = useWrite(api.sources.discover);
  const find = (form: HTMLFormElement | null): void => {
    if (form) mutate({ body: readValues(form) as TaxiiDiscovery });
  };
  return (
    <>
      <Row>
        <Button
          icon={Search}
          aria-disabled={isPending}
          onClick={({ currentTarget }) => find(currentTarget.form)}
        >
          {isPending ? 'Asking...' : 'Find collections'}
        </Button>
      </Row>
      {error && <Notice tone="critical">{messageOf(error)}</Notice>}
      {collections?.length === 0 && (
        <Notice tone="medium">It has no collection that this account may read.</Notice>
      )}
      {collections?.[0] && (
        <SelectField
          name="collection"
          label="Collection"
          options={Object.fromEntries(collections.map((one) => [JSON.stringify(one), one.title]))}
        />
      )}
    </>
  );
}
