import {
  indicatorMarksView,
  MARK_WORDS,
  markedSentence,
  markQuery,
  marksFor,
} from '@parapet/api-client';
import { useCall } from '@parapet/api-client/react';
import { api, type Indicator } from '@parapet/core';
import type { ReactElement } from 'react';
import { DialogButton } from '../../../ui/dialog-button';
import { InputField } from '../../../ui/form/fields';
import { Form } from '../../../ui/form/form';
import { Row } from '../../../ui/layout';
import { ActionButtons } from '../../../ui/list/row-actions';
import { toast } from '../../../ui/toast';

const { create, list } = api.indicatorMarks;

export function MarkButtons({ indicator }: { indicator: Indicator }): ReactElement {
  const { ioc, organisationId } = indicator;
  const mark = useCall(list, { query: { q: markQuery(ioc) } }).data?.find(
    (one) => one.ioc === ioc && (organisationId ?? one.organisationId) === one.organisationId,
  );
  return (
    <Row>
      {marksFor(indicator).map((kind) => (
        <DialogButton
          key={kind}
          label={MARK_WORDS[kind].action}
          description={MARK_WORDS[kind].meaning}
          needs={create}
          item={indicator}
        >
          {(close) => (
            <Form
              endpoint={create}
              fixed={{ kind, values: [ioc] }}
              submit={MARK_WORDS[kind].action}
              pending="Saving..."
              onCancel={close}
              onDone={() => {
                toast({ title: markedSentence(kind, [ioc]) });
                close();
              }}
            >
              <InputField name="note" label="Note" required={false} placeholder="Why" />
            </Form>
          )}
        </DialogButton>
      ))}
      {mark && <ActionButtons view={indicatorMarksView} item={mark} />}
    </Row>
  );
}
