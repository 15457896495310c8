import { api } from '@parapet/core';
import { Command } from 'cmdk';
import { Crosshair, ScanSearch, Search, Upload, type LucideIcon } from 'lucide-react';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { useChooseFiles } from '../../features/imports/import-provider';
import { huntPath } from '../../ui/hunt-link';
import { LOOKUP_PARAMETER } from '../../ui/observable';
import { useUrlState } from '../../ui/url-state';
import { useMay } from '../../ui/viewer';
import { useOfferedRoutes } from './offered-routes';
import styles from './command-palette.module.css';

interface Entry {
  label: string;
  icon: LucideIcon;
  hint: string;
  run: () => unknown;
}

function useEntries(typed: string): Entry[] {
  const navigate = useNavigate();
  const url = useUrlState();
  const chooseFiles = useChooseFiles();
  const may = useMay();

  const entries: Entry[] = useOfferedRoutes().map(({ title, icon, group, path }) => ({
    label: title,
    icon,
    hint: group,
    run: () => navigate(path),
  }));
  if (may(api.imports.create)) {
    entries.push({ label: 'Import files', icon: Upload, hint: 'Action', run: () => chooseFiles() });
  }
  if (!typed) return entries;

  const words = typed.toLowerCase().split(/\s+/);
  return [
    ...entries.filter(({ label }) => words.every((word) => label.toLowerCase().includes(word))),
    {
      label: `Hunt for ${typed}`,
      icon: Crosshair,
      hint: 'Events',
      run: () => navigate(huntPath(typed)),
    },
    {
      label: `Look up ${typed}`,
      icon: ScanSearch,
      hint: 'Indicators',
      run: () => url.set({ [LOOKUP_PARAMETER]: typed }),
    },
  ];
}

export default function CommandPalette({ onClose }: { onClose: () => void }): ReactElement {
  const [typed, setTyped] = useState('');
  const entries = useEntries(typed.trim());
  const input = useRef<HTMLInputElement>(null);
  // The first time, this code arrives after its modal has opened and placed the focus.
  useEffect(() => input.current?.focus(), []);

  return (
    <Command
      label="Command"
      loop
      shouldFilter={false}
      vimBindings={false}
      className={styles.palette}
    >
      <div className={styles.input}>
        <Search />
        <Command.Input
          ref={input}
          placeholder="Go to a page, or hunt"
          value={typed}
          onValueChange={setTyped}
        />
        <kbd>Esc</kbd>
      </div>
      <Command.List className={styles.list}>
        {entries.map(({ label, icon: Icon, hint, run }) => (
          <Command.Item
            key={label}
            value={label}
            className={styles.item}
            onSelect={() => {
              onClose();
              run();
            }}
          >
            <Icon />
            <span>{label}</span>
            <small>{hint}</small>
          </Command.Item>
        ))}
      </Command.List>
    </Command>
  );
}
