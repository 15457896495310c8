import {
  api,
  caseName,
  CLASSIFICATIONS,
  isWorkedOn,
  SEVERITIES,
  VERDICTS,
  WORKING_STATUSES,
  type Case,
  type SentBody,
} from '@parapet/core';
import {
  choiceField,
  longField,
  optionalField,
  switchField,
  textField,
  type FormSpec,
} from '../../ui/form-fields';

const { create, update, addNote, addTask, close } = api.cases;
const AS_ALERTS = 'as its alerts';
const ASSIGNEE = optionalField('assignee', 'Assignee', 'a name, or me');

export function newCaseForm(alertIds: string[] = []): FormSpec {
  const inherits = alertIds.length > 0;
  const choices = (values: readonly string[]): readonly string[] =>
    inherits ? [AS_ALERTS, ...values] : values;
  return {
    title: 'Open a case',
    endpoint: create,
    initial: inherits
      ? { severity: AS_ALERTS, classification: AS_ALERTS }
      : { severity: 'medium', classification: 'unclassified' },
    fields: () => [
      textField('title', 'Title', inherits ? 'empty for that of the gravest alert' : undefined),
      choiceField('severity', 'Severity', choices(SEVERITIES)),
      choiceField('classification', 'Classification', choices(CLASSIFICATIONS)),
      ASSIGNEE,
      longField('description', 'Description'),
    ],
    async save(client, changes) {
      const given = Object.entries(changes).filter(([, value]) => value && value !== AS_ALERTS);
      const body = { ...Object.fromEntries(given), alertIds };
      return `Opened ${caseName(await client.call(create, { body }))}`;
    },
  };
}

export function editForm(one: Case): FormSpec {
  return {
    title: `Edit ${caseName(one)}`,
    endpoint: update,
    initial: one,
    fields: () => [
      textField('title', 'Title'),
      choiceField('severity', 'Severity', SEVERITIES),
      ...(isWorkedOn(one) ? [choiceField('status', 'Status', WORKING_STATUSES)] : []),
      choiceField('classification', 'Classification', CLASSIFICATIONS),
      ASSIGNEE,
    ],
    async save(client, changes) {
      const body = { ...changes, version: one.version };
      return `Saved ${caseName(await client.call(update, { params: { id: one.id }, body }))}`;
    },
  };
}

export function noteForm(one: Case): FormSpec {
  return {
    title: `Note on ${caseName(one)}`,
    endpoint: addNote,
    initial: {},
    fields: () => [
      longField('text', 'Note'),
      textField('at', 'When', 'such as 2027-03-28T14:30:00Z; empty for now'),
    ],
    async save(client, { text = '', at }) {
      const body = { text, at: at || undefined } as SentBody<typeof addNote>;
      await client.call(addNote, { params: { id: one.id }, body });
      return 'Added the note';
    },
  };
}

export function taskForm({ id }: Case): FormSpec {
  return {
    title: 'Add a task',
    endpoint: addTask,
    initial: {},
    fields: () => [textField('title', 'Task'), optionalField('owner', 'Owner', 'a name, or me')],
    async save(client, changes) {
      await client.call(addTask, { params: { id }, body: changes as SentBody<typeof addTask> });
      return 'Added the task';
    },
  };
}

export function closeForm(one: Case): FormSpec {
  const initial = { verdict: 'true', summary: '', closeAlerts: true };
  return {
    title: `Close ${caseName(one)}`,
    endpoint: close,
    initial,
    fields: () => [
      choiceField('verdict', 'Verdict', VERDICTS),
      longField('summary', 'Summary', 'what happened, and what was done'),
      switchField('closeAlerts', 'Close its alerts'),
    ],
    async save(client, changes) {
      const body = { ...initial, ...changes } as SentBody<typeof close>;
      return `Closed ${caseName(await client.call(close, { params: { id: one.id }, body }))}`;
    },
  };
}
