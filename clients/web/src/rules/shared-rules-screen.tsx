// What a link to a rule set leads to.

import { Message } from "../shared/message";
import { presets } from "../shared/presets";
import { useQuery } from "../shared/query";
import { router, START, START_LINK } from "../shared/router";
import { chooseSettings, chosenSettings } from "../start/new-table";
import { Banner } from "../start/welcome";
import { explain, isolated, presetName, t, useWordsOf } from "../text";
import { choiceOf, replaced } from "./choice";
import { RulesSheet } from "./rules-sheet";
import { judgeRules, readLinkId } from "./sharing";

export function SharedRulesScreen({ id }: { id: string }) {
  const linked = readLinkId(id);
  const { answer: rules, failure } = useQuery(() => linked && judgeRules(linked.options), [id]);
  useWordsOf(rules?.preset);
  if (!linked) return <Message text={t.editor.badLink} failed />;
  if (failure) return <Message text={explain(failure)} failed />;
  if (!rules) return <Message text={t.connecting} />;
  const adopt = () => {
    chooseSettings(replaced(chosenSettings(), choiceOf(rules, presets, linked.name)));
    router.go(START);
  };
  return (
    <>
      <Banner />
      <main class="lobby">
        <section class="panel start">
          <h2>{linked.name ? isolated(linked.name) : presetName(rules.preset)}</h2>
          <p>{t.editor.shared}</p>
          <button type="button" class="button primary large" onClick={adopt}>
            {t.editor.use}
          </button>
          <RulesSheet rules={rules} />
          <a class="link" href={START_LINK}>
            {t.toStart}
          </a>
        </section>
      </main>
    </>
  );
}
