import { api } from '@parapet/core';
import { FileUp } from 'lucide-react';
import { createContext, use, useCallback, useRef, type ReactElement, type ReactNode } from 'react';
import { toast } from '../../ui/toast';
import { useMay, useViewer } from '../../ui/viewer';
import { ImportTray } from './import-tray';
import styles from './imports.module.css';
import { useFileDrop } from './use-file-drop';
import { useUploads } from './use-uploads';

const ChooseFilesContext = createContext<() => void>(() => {});

/** Opens the file picker; what is picked is imported. */
export function useChooseFiles(): () => void {
  return use(ChooseFilesContext);
}

/** Imports files that are picked or dropped on any page, and shows how they are doing. */
export function ImportProvider({ children }: { children: ReactNode }): ReactElement {
  const allowed = useMay()(api.imports.create);
  const { identity, seesAll } = useViewer();
  const uploads = useUploads();
  const refuse = useCallback(() => {
    const description = seesAll
      ? 'Choose one organisation first.'
      : 'Your role cannot import files.';
    toast({ title: 'Nothing was imported', description, destructive: true });
  }, [seesAll]);
  const dragging = useFileDrop(allowed ? uploads.add : refuse);
  const picker = useRef<HTMLInputElement>(null);
  const choose = useCallback(() => picker.current?.click(), []);

  return (
    <ChooseFilesContext value={choose}>
      {children}
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          uploads.add([...(target.files ?? [])]);
          target.value = '';
        }}
      />
      {dragging && allowed && (
        <div className={styles.dropZone}>
          <FileUp />
          <strong>Drop to import into {identity.organisation.name}</strong>
          <p>Logs and indicator lists, plain or gzipped</p>
        </div>
      )}
      <ImportTray {...uploads} />
    </ChooseFilesContext>
  );
}
