interface Props {
  query: { hasNextPage: boolean; isFetching: boolean; fetchNextPage(): unknown };
}

export function LoadMore({ query: { hasNextPage, isFetching, fetchNextPage } }: Props) {
  return (
    hasNextPage && (
      <button type="button" className="button" aria-disabled={isFetching} onClick={() => isFetching || fetchNextPage()}>
        Load more
      </button>
    )
  );
}
