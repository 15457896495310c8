import { analyzeText, type TextAnalysis } from '@parapet/api-client';
import { useClient } from '@parapet/api-client/react';
import { api, nameEndpoint } from '@parapet/core';
import { useMutation, useQueryClient, type UseMutationResult } from '@tanstack/react-query';

export function useAnalysis(): UseMutationResult<TextAnalysis, Error, string> {
  const client = useClient();
  const queries = useQueryClient();
  const queryKey = [nameEndpoint(api.cryptoWallets.list).resource];
  return useMutation({
    mutationFn: (text) => analyzeText(client, text),
    onSuccess: () => void queries.invalidateQueries({ queryKey }),
  });
}
