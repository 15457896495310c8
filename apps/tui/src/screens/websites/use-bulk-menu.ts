import { bulkSentence, deleteWebsitesQuestion, type ApiClient } from '@parapet/api-client';
import { api, pluralise, type BulkAction } from '@parapet/core';
import { useShell } from '../../ui/shell-context';
import { useStartAction } from '../../ui/use-row-keys';
import { TAGS_FIELD } from './site-form';

type Sites = Pick<BulkAction, 'ids' | 'q'>;

const LABELS: Record<BulkAction['action'], string> = {
  check: 'Check now',
  pause: 'Pause',
  resume: 'Resume',
  tag: 'Add tags',
  untag: 'Remove tags',
  delete: 'Delete',
};

/** Opens the menu of what can be done to many websites at once. */
export function useBulkMenu(): (sites: Sites, count: number, onDone?: () => void) => void {
  const { choose, fill } = useShell();
  const start = useStartAction<object>();
  const endpoint = api.websites.bulk;

  const begin = (
    action: BulkAction['action'],
    sites: Sites,
    count: number,
    onDone?: () => void,
  ): void => {
    const label = LABELS[action];
    const run = async (client: ApiClient, tags: object): Promise<string> => {
      const counts = await client.call(endpoint, { body: { action, ...sites, ...tags } });
      onDone?.();
      return bulkSentence(action, counts);
    };
    if (action.endsWith('tag')) {
      const title = `${label}: ${pluralise(count, 'website')}`;
      return fill({ title, endpoint, initial: {}, fields: () => [TAGS_FIELD], save: run });
    }
    const confirm = action === 'delete' ? () => deleteWebsitesQuestion(count) : undefined;
    start({ label, key: '', endpoint, confirm, run }, {});
  };
  return (sites, count, onDone) =>
    choose({
      title: pluralise(count, sites.ids ? 'marked website' : 'listed website'),
      options: Object.entries(LABELS).map(([action, label]) => ({
        label,
        pick: () => begin(action as BulkAction['action'], sites, count, onDone),
      })),
    });
}
