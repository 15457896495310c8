import { useQueryClient } from '@tanstack/react-query';
import { useCallback } from 'react';
import { useNavigate } from 'react-router-dom';

/** Leaves a sign-in page, forgetting what was fetched as a stranger or as someone else. */
export function useEnter(path: string): () => void {
  const queries = useQueryClient();
  const navigate = useNavigate();
  return useCallback(() => {
    queries.removeQueries();
    void navigate(path, { replace: true });
  }, [queries, navigate, path]);
}
