import { looksObservable, countBy, type Scalar } from '@parapet/api-client';
import { fieldIs, narrowHunt } from '@parapet/core';
import {
  ChartBar,
  Columns3,
  Copy,
  Crosshair,
  ListMinus,
  ListPlus,
  ScanSearch,
  Server,
  UserRound,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { copy } from '../../ui/copy';
import { huntPath } from '../../ui/hunt-link';
import { Menu, MenuItem, MenuSeparator } from '../../ui/menu';
import { LOOKUP_PARAMETER } from '../../ui/observable';
import styles from './events.module.css';
import { useHuntUrl } from './hunt-url';

const OBSERVABLE_FIELD =
  /\.(ip|domain|ja[34])$|\.hash\.|^(user|host|dns\.question)\.name$|server_name$/;
const PAGES = [
  { field: /^(host\.name|Computer)$/, path: '/hosts', label: "Open the host's page", icon: Server },
  {
    field: /(^|\.)user\.(\w+\.)?name$|UserName$/,
    path: '/users',
    label: "Open the user's page",
    icon: UserRound,
  },
];

interface PivotProps {
  field: string;
  value: Scalar;
}

function Ways({ field, value }: PivotProps): ReactElement {
  const url = useHuntUrl();
  const navigate = useNavigate();
  const text = String(value);
  const is = fieldIs(field, value);
  const hunt = (q: string): void => (url.isHunting ? url.setQ(q) : void navigate(huntPath(q)));
  const page = PAGES.find((one) => one.field.test(field));
  return (
    <>
      {url.isHunting && (
        <>
          <MenuItem icon={ListPlus} onSelect={() => hunt(narrowHunt(url.q, is))}>
            Filter for it
          </MenuItem>
          <MenuItem icon={ListMinus} onSelect={() => hunt(narrowHunt(url.q, `not ${is}`))}>
            Filter it out
          </MenuItem>
        </>
      )}
      <MenuItem icon={Crosshair} onSelect={() => hunt(is)}>
        Hunt it alone
      </MenuItem>
      {(OBSERVABLE_FIELD.test(field) || looksObservable(text)) && (
        <MenuItem icon={ScanSearch} onSelect={() => url.set({ [LOOKUP_PARAMETER]: text })}>
          Look up
        </MenuItem>
      )}
      {page && text && (
        <MenuItem
          icon={page.icon}
          onSelect={() => void navigate(`${page.path}/${encodeURIComponent(text)}`)}
        >
          {page.label}
        </MenuItem>
      )}
      <MenuItem icon={Copy} onSelect={() => copy(text)}>
        Copy
      </MenuItem>
      {url.isHunting && (
        <>
          <MenuSeparator />
          <MenuItem icon={ChartBar} onSelect={() => hunt(countBy(url.q, field))}>
            Count by {field}
          </MenuItem>
          <MenuItem icon={Columns3} onSelect={() => url.toggleColumn(field)}>
            {url.columns.includes(field) ? 'Remove its column' : 'Show as a column'}
          </MenuItem>
        </>
      )}
    </>
  );
}

/** A value of an event's field, and everywhere that one can go from it. */
export function Pivot(props: PivotProps): ReactElement {
  const text = String(props.value);
  return (
    <Menu
      trigger={
        <button type="button" className={styles.pivot} title={text}>
          <code>{text.trim() ? text : `"${text}"`}</code>
        </button>
      }
    >
      <Ways {...props} />
    </Menu>
  );
}
