"""A new GM and four new players, from session zero to a second campaign. Each scene ends by yielding its name."""

import re

PARTY = {"Hrolf": "Barbarian", "Ilse": "Wizard", "Mara": "Thief", "Osric": "Cleric"}
SPELLS = {"Wizard": ("Summon Astral Construct", "Magic Missile"), "Cleric": ("Cure Wounds",)}


class Evening:
    def __init__(self, server):
        self.server, self.gm, self.dice = server, server.gm, server.dice
        self.players = [server.ann, server.bob, server.join("Cleo"), server.join("Dev")]
        self.hrolf, self.ilse, self.mara, self.osric = self.players

    async def scenes(self):
        for scene in (self.session_zero, self.challenge, self.shopping, self.fight, self.aftermath, self.next_time):
            await scene()
            yield scene.__name__

    async def session_zero(self):
        assert "I am playing" in (await self.hrolf.run("help")).buttons
        for player, (name, career) in zip(self.players, PARTY.items(), strict=True):
            [guide] = (await player.run("character new", name=name)).after
            await player.pick(await player.tap(guide, "Choose"), career)
            taps = 2
            while "Choose…" in guide.buttons:
                form = await player.tap(guide, "Choose")
                wanted = [
                    each for each in SPELLS.get(career, ()) if each in "".join(form.offered) and each not in guide.words
                ]
                await player.pick(form, *wanted)
                taps += 2
            sheet = (await player.tap(guide, "Finish")).after[-1]
            assert (f"{career} · Power 1" in sheet.words, taps + 1 <= 20) == (True, True)
        spells = await self.ilse.run("spells")
        await self.ilse.choose_in(spells, "Set aside", "Magic Missile")
        await self.ilse.choose_in(spells, "Prepare", "Summon Astral Construct")

    async def challenge(self):
        gm = self.gm
        await gm.tap(await gm.run("challenge random"), "I am the GM")
        await self.mara.tap(self.server.public[-1], "Make them our GM")
        assert (await gm.tap(self.server.public[-1], "Go on")).after[-1].refused("Portents 0 of")
        party = (await gm.run("campaign party")).words
        assert all(name in party for name in PARTY)
        await gm.run("session start")
        call = await gm.run("ask", test="stealth # past the gate", tn=15)
        await self.mara.tap(call, "Roll")
        await gm.tap(call, "Roll for the rest")
        assert (await gm.run("sign", sign="The party enters the city")).refused("Portents 1 of")
        assert "Hrolf: Reputation" in self.server.public[-1].words

    async def shopping(self):
        mara = self.mara
        await self.gm.run("award", treasure=2, who="Mara")
        offer = await mara.run("buy", item="short sword")
        await mara.tap(offer, "Spend rank 2 Treasure")
        self.dice.will_show(9)
        [roll] = (await mara.tap(offer, "Roll")).after
        await mara.tap(roll, "Buy")
        assert "Bought: Short Sword" in roll.words
        await mara.run("gear equip", item="short sword")
        assert "Short Sword" in await mara.sheet("Gear")

    async def _until_up(self, name):
        for _ in range(8):
            if re.search(f"{name}.* up", self.server.tracker.words.partition("\n")[0]):
                return
            await self.gm.run("fight next")
        raise AssertionError(self.server.tracker.words)

    async def fight(self):
        gm, hrolf, ilse, osric, server = self.gm, self.hrolf, self.ilse, self.osric, self.server
        await gm.run("fight add", name="Goblin", role="minion", power=0, count=4, battle="fixed")
        await gm.run("fight add", name="Ogre", power=1, battle="fixed")
        self.dice.will_show(10, 9, 9, 9)
        await hrolf.run("battle", stance="aggressive")
        self.dice.will_show(8, 8, 7)
        await ilse.tap(server.tracker, "Focused")
        self.dice.will_show(9, 8, 7)
        await osric.tap(server.tracker, "Defensive")
        await self.mara.tap(server.tracker, "Evasive")
        await gm.run("away", who="Mara")
        await gm.run("fight odds")
        await gm.tap(server.tracker, "Begin")

        # A player's turn is four taps.
        assert "Hrolf is up" in server.tracker.words
        setup = await hrolf.tap(server.tracker, "Attack")
        self.dice.will_show(9, 8, 7)
        [attack] = (await hrolf.choose(setup, "Goblin")).after
        await hrolf.tap(attack, "Damage")
        assert "damage to Goblin" in attack.words
        await hrolf.tap(attack, "End turn")

        await self._until_up("Osric")
        menu = await osric.tap(server.tracker, "Maneuver")
        await osric.choose(menu, "Parry")
        await osric.choose(menu, "Ilse")

        await self._until_up("Ilse")
        question = (await ilse.choose(await ilse.tap(server.tracker, "Cast"), "Summon Astral Construct")).after[-1]
        await ilse.tap(question, "Leave it to chance")
        assert "Astral Construct" in server.tracker.words

        await self._until_up("Ogre")
        setup = await gm.tap(server.tracker, "Attack")
        self.dice.will_show(9, 9, 9)
        [attack] = (await gm.choose(setup, "Ilse")).after
        [question] = (await gm.tap(attack, "Damage")).after
        assert "can react" in attack.words
        self.dice.will_show(1, 1)
        await osric.tap(question, "Parry")
        await osric.tap(question, "Let it stand")
        assert ("damage to Ilse" in question.words, "can react" in question.words) == (True, False)

    async def aftermath(self):
        gm, hrolf = self.gm, self.hrolf
        await gm.run("damage", amount="500", who="Hrolf")
        assert "Hrolf" in (await gm.run("undo")).words
        await hrolf.run("condition add", name="Tired")
        self.dice.will_show(9)
        fallen = await gm.run("damage", amount="100", who="Hrolf")
        assert "eath save" in fallen.words
        await gm.tap(fallen.after[0], "They live")
        await gm.run("fight end")
        await self.osric.tap(await self.osric.run("treat", who="Hrolf"), "Heal")
        assert "Hrolf" in (await gm.run("rest", party=True)).words
        assert "Tired" not in await hrolf.sheet()

    async def next_time(self):
        gm, server = self.gm, self.server
        [recap] = (await gm.tap(await gm.run("session end"), "Pay")).after
        assert ("10 XP each" in recap.words, "Goblin" in recap.words) == (True, True)
        await server.restart()
        await self.mara.run("advance")
        [passed] = (await gm.tap(await gm.run("downtime", months=1), "Let it pass")).after
        assert "30 days pass" in passed.words
        assert re.search(r"Health \S+ (\d+)/\1\b", await self.hrolf.sheet())

        north = server.guild.create_text_channel("north")
        await gm.within(north).run("campaign new", name="The Long Winter")
        assert (await self.hrolf.within(north).run("sheet")).refused("no active character")
        assert "Hrolf" in await self.hrolf.sheet()
