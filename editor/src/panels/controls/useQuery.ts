import { useEffect, useState } from "react";
import { call } from "../../core/rpc";
import { useEditor } from "../../core/store";

/** The answer to a request that only reads, asked again whenever the project changes. No parameters, no request. */
export function useQuery<Result>(method: string, params: object | undefined): Result | undefined {
  const revision = useEditor((state) => state.project?.revision);
  const request = JSON.stringify(params) as string | undefined;
  const [answer, setAnswer] = useState<{ request: string; result?: Result }>();
  useEffect(() => {
    if (!request) return;
    let isWanted = true;
    void call<Result>(method, JSON.parse(request) as object)
      .catch(() => undefined)
      .then((result) => isWanted && setAnswer({ request, result }));
    return () => {
      isWanted = false;
    };
  }, [method, request, revision]);
  return answer?.request === request ? answer?.result : undefined;
}
