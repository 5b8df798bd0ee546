// What the page knows of a club. Its screens load when they are needed.

import { effect, untracked } from "@preact/signals";
import type { Club } from "continental-client";
import { ClientError } from "continental-client";
import { account } from "../account/account";
import { lazy } from "../shared/lazy";
import { reactive, until } from "../shared/reactive";
import { router } from "../shared/router";
import { tabStore } from "../shared/storage";
import { isClub } from "./closed";

const screens = () => import("./screens");

export const Door = lazy(async () => (await screens()).Door);
export const ClubNotices = lazy(async () => (await screens()).ClubNotices);
export const NoticePanel = lazy(async () => (await screens()).NoticePanel);
export const StandingsPanel = lazy(async () => (await screens()).StandingsPanel);
export const AdminScreen = lazy(async () => (await import("./admin-screen")).AdminScreen);

class ClubState {
  /** Undefined on an open server, and until a member has been answered. */
  @reactive accessor page: Club | undefined;
  /** Counts the changes that the server has told of, so that a screen can ask for its own part again. */
  @reactive accessor changes = 0;

  /** The code of the invitation that this tab was opened with, until it is used or declined. */
  get invitation() {
    return tabStore.load("invitation");
  }

  set invitation(code) {
    tabStore.save("invitation", code);
  }

  /** Whether the visitor must pass the door before any other screen. */
  get isAtDoor() {
    return isClub.value && !account.banned && (!account.client || this.invitation !== undefined);
  }

  start() {
    router.onInvitation = (code) => {
      this.invitation = code;
    };
    effect(() => {
      const { client } = account;
      this.page = undefined;
      return client?.listen((frame) => {
        if (frame.type === "welcome") isClub.value = frame.club !== undefined;
        if (frame.type === "welcome" || frame.type === "club_changed") untracked(() => this.changed());
      });
    });
  }

  changed() {
    this.changes += 1;
    this.refresh();
  }

  async refresh() {
    const { client } = account;
    try {
      const page = isClub.value ? await client?.showClub() : undefined;
      if (client === account.client) this.page = page;
    } catch (error) {
      if (!(error instanceof ClientError)) throw error; // The next connection asks again.
    }
  }

  /** Ends when the club's rules are known, if it is a club. */
  known() {
    return until(() => !isClub.value || this.page !== undefined || account.status !== "online");
  }
}

export const club = new ClubState();
