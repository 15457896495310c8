import { useClient } from '@parapet/api-client/react';
import { api, importHasEnded } from '@parapet/core';
import { useQueryClient } from '@tanstack/react-query';
import { useCallback, useEffect, useRef, useState } from 'react';
import { toastFailure } from '../../ui/toast';
import { upload, type ReadingOptions, type UploadState } from './upload';

export interface Upload {
  file: File;
  state: UploadState;
  aborter: AbortController;
  id: number;
  organisation?: string;
}

export interface Uploads {
  uploads: Upload[];
  /** Into the current organisation, unless another is given. */
  add: (files: File[], organisation?: string, options?: ReadingOptions) => void;
  cancel: (upload: Upload) => void;
  clearEnded: () => void;
}

export function hasEnded({ state }: Upload): boolean {
  if (state.stage === 'stored') return importHasEnded(state.import);
  return state.stage !== 'waiting' && state.stage !== 'sending';
}

/** Imports files one after another, in the order that they were given. */
export function useUploads(): Uploads {
  const client = useClient();
  const queries = useQueryClient();
  const [uploads, setUploads] = useState<Upload[]>([]);
  const queue = useRef({ tail: Promise.resolve(), added: 0 });

  const update = useCallback((id: number, state: UploadState) => {
    setUploads((all) => all.map((entry) => (entry.id === id ? { ...entry, state } : entry)));
  }, []);

  const add = useCallback(
    (files: File[], organisation?: string, options: ReadingOptions = {}) => {
      const sender = organisation ? client.with({ organisation }) : client;
      for (const file of files) {
        const id = ++queue.current.added;
        const aborter = new AbortController();
        const added: Upload = { id, file, aborter, organisation, state: { stage: 'waiting' } };
        // A file that is read again takes the place of its earlier result.
        setUploads((all) =>
          all.some((entry) => entry.file === file)
            ? all.map((entry) => (entry.file === file ? added : entry))
            : [...all, added],
        );
        queue.current.tail = queue.current.tail.then(async () => {
          await upload(sender, file, options, aborter.signal, (state) => update(id, state));
          // An import can change nearly anything, and the live connection may be down.
          void queries.invalidateQueries();
        });
      }
    },
    [client, queries, update],
  );

  // Once a file is stored the server carries on alone; before that, leaving would lose it.
  const unsent = uploads.some(
    ({ state }) => state.stage === 'waiting' || state.stage === 'sending',
  );
  useEffect(() => {
    if (!unsent) return undefined;
    const ask = (event: BeforeUnloadEvent): void => event.preventDefault();
    window.addEventListener('beforeunload', ask);
    return () => window.removeEventListener('beforeunload', ask);
  }, [unsent]);

  function cancel({ id, state, aborter }: Upload): void {
    if (state.stage === 'stored') {
      client
        .call(api.imports.cancel, { params: { id: state.import.id } })
        .catch((error: unknown) => toastFailure('Could not cancel', error));
    } else {
      aborter.abort();
      update(id, { stage: 'cancelled' });
    }
  }

  return {
    uploads,
    add,
    cancel,
    clearEnded: () => setUploads((all) => all.filter((entry) => !hasEnded(entry))),
  };
}
