// The way into a club: for a stranger, for somebody with an invitation, and for a member on a new device.

import type { InvitationDetails } from "continental-client";
import { freshEntropy, REPEATABLE, Refused } from "continental-client";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { account, newClient } from "../account/account";
import { faultOfName } from "../account/players";
import { SignInDialog } from "../account/sign-in-screen";
import { useAction } from "../shared/action";
import { postJson } from "../shared/http";
import { useQuery } from "../shared/query";
import { tabStore } from "../shared/storage";
import { Banner } from "../start/welcome";
import { explain, isolated, t } from "../text";
import { club } from "./club";
import { TextField } from "./parts";
import { WaitingToReturn } from "./returning";

const leaveDoor = () => {
  club.invitation = undefined;
  tabStore.save("returning", undefined);
};

export function Door() {
  const { invitation } = club;
  const inspect = () => (invitation ? postJson<InvitationDetails>("v1/club/invitation", { invitation }) : undefined);
  const { answer, failure, refresh } = useQuery(inspect, [invitation]);
  const isBad = failure instanceof Refused && failure.cause === "bad_invitation";
  let content: ComponentChildren = <p class="quiet">{t.connecting}</p>;
  if (invitation && failure && !isBad) {
    content = (
      <>
        <p class="problem">{explain(failure)}</p>
        <button type="button" class="button" onClick={refresh}>
          {t.games.retry}
        </button>
        <GoOn />
      </>
    );
  } else if (!account.recalling && (!invitation || isBad)) content = <Closed isBad={isBad} />;
  else if (!account.recalling && invitation && answer) content = <Invited invitation={invitation} details={answer} />;
  return (
    <>
      <Banner title={invitation && answer?.club} />
      <main class="lobby club">
        <div class="panel start">{content}</div>
      </main>
    </>
  );
}

const GoOn = ({ primary }: { primary?: boolean }) =>
  account.client ? (
    <button type="button" class={primary ? "button primary large" : "button"} onClick={leaveDoor}>
      {t.club.door.goOnAs(isolated(account.name))}
    </button>
  ) : null;

/** A phone's home-screen app cannot be opened by a link, so the link can be pasted too. */
function Closed({ isBad }: { isBad: boolean }) {
  const words = t.club.door;
  const [typed, setTyped] = useState("");
  const [isSigningIn, setSigningIn] = useState(false);
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    club.invitation = typed;
  };
  return (
    <>
      <h2>{words.closed}</h2>
      <p class="problem" role="alert">
        {isBad && t.causes.bad_invitation}
      </p>
      {account.client ? (
        <GoOn primary />
      ) : (
        <>
          {account.signedOut && <p class="aside">{words.signedOut(isolated(account.signedOut))}</p>}
          <p>{words.howToEnter}</p>
          <form class="stack" onSubmit={submit}>
            <TextField label={words.link} value={typed} onChange={setTyped} maxLength={1024} />
            <button type="submit" class="button primary">
              {words.useLink}
            </button>
          </form>
          <button type="button" class="link" onClick={() => setSigningIn(true)}>
            {t.devices.playedBefore}
          </button>
        </>
      )}
      {isSigningIn && <SignInDialog onClose={() => setSigningIn(false)} />}
    </>
  );
}

function Invited({ invitation, details }: { invitation: string; details: InvitationDetails }) {
  const words = t.club.door;
  const [isAnother, setAnother] = useState(false);
  const { run, problem } = useAction();
  const returning = tabStore.load("returning");
  if (returning) return <WaitingToReturn request={{ ...returning, invitation }} onApproved={leaveDoor} />;
  if (!account.client || isAnother) return <JoinForm invitation={invitation} details={details} />;
  const becomeAdmin = async () => {
    await (await account.online()).request("become_admin", { invitation }, REPEATABLE);
    club.changed();
    leaveDoor();
  };
  return (
    <>
      <p>{details.admin ? words.invitedAsAdmin : words.alreadyMember}</p>
      <p class="problem" role="alert">
        {problem}
      </p>
      {details.admin && (
        <button type="button" class="button primary large" onClick={() => run(becomeAdmin)}>
          {words.becomeAdmin(isolated(account.name))}
        </button>
      )}
      <GoOn primary={!details.admin} />
      <button type="button" class="link" onClick={() => setAnother(true)}>
        {words.somebodyElse}
      </button>
    </>
  );
}

function JoinForm({ invitation, details }: { invitation: string; details: InvitationDetails }) {
  const words = t.club.door;
  const [typed, setTyped] = useState(account.signedOut ?? "");
  const [fault, setFault] = useState<"needName" | "badName" | "taken">();
  const { run, busy, problem } = useAction();
  const name = typed.trim().normalize();

  const join = async () => {
    const client = newClient({ name, invitation });
    try {
      await client.firstAttempt();
      account.switchTo({ player: client.player, name: client.name, token: client.token });
      leaveDoor();
    } catch (error) {
      if (!(error instanceof Refused && error.cause === "name_taken")) throw error;
      setFault("taken");
    } finally {
      client.close();
    }
  };
  const withName = (action: () => void) => (event: Event) => {
    event.preventDefault();
    setFault(faultOfName(typed));
    if (!faultOfName(typed)) action();
  };
  const askBack = withName(() => tabStore.save("returning", { name, attempt: freshEntropy() }));
  const type = (text: string) => {
    setTyped(text);
    setFault(undefined);
  };
  return (
    <form class="stack" noValidate onSubmit={withName(() => run(join))}>
      <p>{details.admin ? words.invitedAsAdmin : words.invited}</p>
      <TextField label={t.home.name} value={typed} onChange={type} />
      <p class="problem" role="alert">
        {fault === "taken" ? words.taken(isolated(name)) : fault ? t.home[fault] : problem}
      </p>
      <button type="submit" class="button primary large" aria-disabled={busy}>
        {words.join}
      </button>
      <button type="button" class="button" onClick={askBack}>
        {words.newDevice}
      </button>
      <GoOn />
    </form>
  );
}
