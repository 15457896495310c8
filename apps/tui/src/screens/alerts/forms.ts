import {
  blockedSentence,
  expiryIn,
  LASTINGS,
  previewSentence,
  RESPONSES_OFF,
  selectionName,
  suppressedSentence,
  triageAction,
  type AlertSelection,
} from '@parapet/api-client';
import {
  api,
  suppressionQueryFor,
  type Alert,
  type Detector,
  type NewResponse,
  type Suppression,
} from '@parapet/core';
import {
  choiceField,
  longField,
  optionalField,
  SecondThought,
  textField,
  type FormSpec,
  type FormValues,
} from '../../ui/form-fields';

const lastingField = (label: string): ReturnType<typeof choiceField> =>
  choiceField('lasting', label, Object.keys(LASTINGS));
const textOf = (values: FormValues, name: string): string =>
  typeof values[name] === 'string' ? values[name] : '';
const minutesOf = (values: FormValues): number => LASTINGS[textOf(values, 'lasting')] ?? 0;

export function commentForm(selection: AlertSelection, onDone: () => void): FormSpec {
  return {
    title: `Comment: ${selectionName(selection)}`,
    endpoint: api.alerts.bulk,
    initial: {},
    fields: () => [longField('comment', 'Comment')],
    async save(client, values) {
      const sentence = await triageAction({
        action: 'comment',
        comment: textOf(values, 'comment'),
      }).run(client, selection);
      onDone();
      return sentence;
    },
  };
}

/** The first Enter shows what it would have hidden, in the form; the second saves. */
export function suppressionForm(alert?: Alert): FormSpec {
  const initial = { q: alert ? suppressionQueryFor(alert) : '', lasting: '7 days' };
  let previewed: string | undefined;
  return {
    title: 'Suppress',
    endpoint: api.suppressions.create,
    initial,
    fields: () => [
      textField('reason', 'Reason'),
      textField('q', 'Query'),
      lastingField('Expires in'),
    ],
    async save(client, changes) {
      const values = { ...initial, ...changes };
      const subject = { q: values.q, alertId: alert?.id };
      if (previewed !== values.q) {
        const preview = await client.call(api.suppressions.preview, { query: subject });
        previewed = values.q;
        throw new SecondThought(`${previewSentence(preview)} Press Enter again to save.`);
      }
      const expiresAt = expiryIn(minutesOf(values));
      const body = { ...subject, reason: textOf(values, 'reason'), expiresAt };
      return suppressedSentence(await client.call(api.suppressions.create, { body }));
    },
  };
}

export function extensionForm({ id, reason }: Suppression): FormSpec {
  const initial = { lasting: '30 days' };
  return {
    title: `Extend: ${reason}`,
    endpoint: api.suppressions.extend,
    initial,
    fields: () => [lastingField('Expires in')],
    async save(client, changes) {
      const body = { expiresAt: expiryIn(minutesOf({ ...initial, ...changes })) };
      return suppressedSentence(
        await client.call(api.suppressions.extend, { params: { id }, body }),
      );
    },
  };
}

export function blockForm(alert?: Alert): FormSpec {
  const initial = { address: alert?.address ?? '', lasting: '1 day' };
  return {
    title: 'Block an address',
    endpoint: api.responseActions.block,
    initial,
    fields: () => [
      textField('address', 'Address'),
      lastingField('For'),
      optionalField('reason', 'Reason'),
    ],
    async save(client, changes) {
      const values = { ...initial, ...changes };
      const reason = textOf(values, 'reason') || undefined;
      const body = {
        alertId: alert?.id,
        address: values.address,
        minutes: minutesOf(values),
        reason,
      };
      return blockedSentence(await client.call(api.responseActions.block, { body }));
    },
  };
}

export function responseForm({ id: detector, name }: Detector): FormSpec {
  const initial = { kind: 'block', lasting: '1 hour' };
  const ofWebhook = [
    textField('url', 'URL'),
    optionalField('undoUrl', 'Undo URL'),
    textField('secret', 'Signing secret'),
  ];
  return {
    title: `Response: ${name}`,
    endpoint: api.responses.create,
    initial,
    fields: ({ kind }) => [
      choiceField('kind', 'When it alerts', ['block', 'webhook']),
      lastingField('In force for'),
      ...(kind === 'webhook' ? ofWebhook : []),
    ],
    async save(client, changes) {
      const values = { ...initial, ...changes };
      const undoUrl = textOf(values, 'undoUrl') || undefined;
      const body = { ...values, detector, minutes: minutesOf(values), undoUrl } as NewResponse;
      await client.call(api.responses.create, { body });
      const { automatic } = await client.call(api.responses.settings);
      return automatic ? `Added a response to ${name}` : `Added. ${RESPONSES_OFF}`;
    },
  };
}
