import { eventsView, importsView, savedHuntsView, surveillanceView } from '@parapet/api-client';
import { browse, type NamedView } from '../../ui/named-view';
import { SENDER_VIEWS } from '../senders';
import { Hunt } from './hunt';
import { SavedHunts } from './saved-hunts';
import { SUBJECT_VIEWS } from './subjects';

export const HUNT_VIEWS: NamedView[] = [
  {
    name: 'hunt',
    aliases: ['events', 'logs', 'search'],
    about: 'Stored events',
    web: '/threat-hunting',
    list: eventsView,
    Screen: Hunt,
  },
  {
    name: 'saved-hunts',
    aliases: ['surveillance'],
    about: 'Saved and standing hunts',
    web: '/threat-hunting?tab=saved',
    list: savedHuntsView,
    holds: [surveillanceView],
    Screen: SavedHunts,
  },
  ...SUBJECT_VIEWS,
  {
    name: 'imports',
    about: 'Imported files',
    web: '/threat-hunting?tab=imports',
    ...browse(importsView),
  },
  ...SENDER_VIEWS,
];
