import { queryForValue } from '@parapet/api-client';
import { defang } from '@parapet/core';
import { Copy, Crosshair, ScanSearch } from 'lucide-react';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { copy } from './copy';
import { huntPath } from './hunt-link';
import { Menu, MenuItem } from './menu';
import styles from './observable.module.css';
import { useUrlState } from './url-state';

/** The URL parameter that opens the look-up panel, on any page. */
export const LOOKUP_PARAMETER = 'lookup';

/** An address, domain, hash or user. It is never a link: it offers copy, look up and hunt. */
export function Observable({
  value,
  defanged,
}: {
  value: string;
  defanged?: boolean;
}): ReactElement {
  const navigate = useNavigate();
  const url = useUrlState();
  return (
    <Menu
      trigger={
        <button type="button" className={styles.observable}>
          <code>{defanged ? defang(value) : value}</code>
        </button>
      }
    >
      <MenuItem icon={Copy} onSelect={() => copy(value)}>
        Copy
      </MenuItem>
      <MenuItem icon={ScanSearch} onSelect={() => url.set({ [LOOKUP_PARAMETER]: value })}>
        Look up
      </MenuItem>
      <MenuItem icon={Crosshair} onSelect={() => void navigate(huntPath(queryForValue(value)))}>
        Hunt
      </MenuItem>
    </Menu>
  );
}
