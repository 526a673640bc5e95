<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/">
  <channel>
    <title>Quota Quarterly (fiction)</title>
    <link>https://quota-quarterly.example/</link>
    <description>Written for Masthead's sample. The publisher, its stories and their figures are invented.</description>
    <language>en</language>
    <item>
      <title>What end-of-quarter discounts taught our buyers</title>
      <link>https://quota-quarterly.example/what-end-of-quarter-discounts-taught-our-buyers</link>
      <guid>https://quota-quarterly.example/what-end-of-quarter-discounts-taught-our-buyers</guid>
      <pubDate>Fri, 18 Dec 2026 13:00:00 +0000</pubDate>
      <content:encoded><![CDATA[
        <p>We reviewed 310 contracts and found that deals signed in the last week of a quarter carried an average
        discount of 21%, against 9% in other weeks. The win rate in that last week was no higher.</p>
        <p>Procurement teams keep notes. Several buyers told us that they had finished their evaluation weeks earlier
        and simply waited for our deadline. A discount given once became the starting price in the renewal negotiation,
        so the margin was lost every year.</p>
        <p>We replaced deadline discounts with a published list of trades in April. A buyer can earn a lower price by
        signing for two years, paying in advance or acting as a reference. Sellers may offer nothing else, and no
        manager can approve an exception.</p>
        <p>The first quarter under the new pricing rule was painful, and 6 deals slipped while buyers tested whether we
        meant it. The average discount fell to 11% by the autumn, and 5 of those deals have since closed.</p>
        <p>A fixed list of trades helps a champion because nobody inside the buyer's company can claim that a tougher
        negotiator would have done better. It is too early to say what the rule will do to renewal rates.</p>
        <p>Sort last year's discounts by week of the quarter before you approve another one. Never give a price cut
        without getting something that the finance team values in return.</p>
      ]]></content:encoded>
    </item>
    <item>
      <title>Start the security review at the first demo</title>
      <link>https://quota-quarterly.example/start-the-security-review-at-the-first-demo</link>
      <guid>https://quota-quarterly.example/start-the-security-review-at-the-first-demo</guid>
      <pubDate>Wed, 16 Dec 2026 12:00:00 +0000</pubDate>
      <content:encoded><![CDATA[
        <p>We moved the security review from the end of our sales process to the first demo, and the median enterprise
        deal closed 23 days sooner. The figure comes from 48 deals signed over the past year.</p>
        <p>Sellers like to postpone compliance questions until a buyer is committed. Procurement then starts its clock
        only after the negotiation is over, and the contract waits in a queue that the champion cannot influence. A
        third of our forecast slipped into the following quarter for that reason alone.</p>
        <p>Each prospect now gets a short pack after discovery, holding our audit report, a data flow diagram and
        answers to the 40 most common questions. The pack says plainly what we lack, including an audit log export and
        hosting outside two regions.</p>
        <p>An early review is an honest test of a deal because a buyer who will not introduce the security team is
        seldom ready to buy. We lost 7 prospects within a fortnight over gaps in the pack, and each would otherwise have
        taken months to reach the same answer.</p>
        <p>The approach may not work with small customers, who can be alarmed by paperwork that they never asked for.
        Our security engineer also spends about 5 hours a week on deals that go nowhere.</p>
        <p>Ask on the first call how long the buyer's last software purchase spent in procurement. Send the security
        pack before the proposal, and treat silence as information.</p>
      ]]></content:encoded>
    </item>
    <item>
      <title>AI agents halved our outbound meetings</title>
      <link>https://quota-quarterly.example/ai-agents-halved-our-outbound-meetings</link>
      <guid>https://quota-quarterly.example/ai-agents-halved-our-outbound-meetings</guid>
      <pubDate>Tue, 15 Dec 2026 10:00:00 +0000</pubDate>
      <content:encoded><![CDATA[
        <p>We handed outbound prospecting to an AI agent for two quarters, and qualified meetings fell from 120 a
        quarter to 58. Our sales team sells compliance software to banks, where a deal takes nine months and involves a
        dozen stakeholders.</p>
        <p>The dashboard looked wonderful throughout. The agent sent 6 times as many emails as our SDR team had, while
        the reply rate dropped from 3.8% to 0.4%. Two mail providers blocked our domain as spam in September, and
        renewal notices to existing customers were lost along with the cold email.</p>
        <p>We interviewed 19 buyers who had ignored the agent, and 14 said that they had recognised a machine by the
        second line. One champion at a large account abandoned an open deal after the agent pitched her the product she
        was already evaluating.</p>
        <p>The hidden cost of automated outbound is the market that you burn, because a prospect who has marked you as
        spam never sees the next message. AI agents are worse than people at outbound wherever buyers are few and talk
        to each other. Our mistake was to measure emails sent, when the scarce thing was the buyer's trust.</p>
        <p>We cannot rule out that a slow year for bank budgets explains part of the decline. The trial had no control
        group, which we regret.</p>
        <p>Count the accounts in your whole market before you automate any message to them. We cancelled the contract in
        November and gave each account back to a named person.</p>
      ]]></content:encoded>
    </item>
    <item>
      <title>Most of our lost deals were lost to nobody</title>
      <link>https://quota-quarterly.example/most-of-our-lost-deals-were-lost-to-nobody</link>
      <guid>https://quota-quarterly.example/most-of-our-lost-deals-were-lost-to-nobody</guid>
      <pubDate>Mon, 14 Dec 2026 11:00:00 +0000</pubDate>
      <content:encoded><![CDATA[
        <p>We interviewed the buyers behind 64 lost enterprise deals, and 39 of them had bought nothing from anyone. Our
        sellers had recorded price or a competitor as the reason for most of those losses.</p>
        <p>The typical stalled deal had an enthusiastic champion and a good demo. The champion then had to defend the
        purchase to finance, alone, with a proposal written for somebody who already wanted the product. Buyers told us
        that the risk of being blamed for a failed rollout mattered more than the promised return.</p>
        <p>A discount made hesitant buyers less likely to sign because a sudden price cut suggested that the first price
        had been dishonest. An exit clause after 90 days did far more to build trust with the decision maker.</p>
        <p>We started writing a one-page business case with each champion, in the buyer's own words and figures. The win
        rate on enterprise deals rose from 19% to 27% over the next three quarters. Only 2 customers have used the exit
        clause.</p>
        <p>Our sample is small, and the buyers who agreed to talk may have been the ones who liked us. Sellers also
        chose which deals got a business case.</p>
        <p>Ask your champion who will raise the hardest objection, and write the page for that stakeholder. Have
        somebody outside the sales team call the buyer after every loss.</p>
      ]]></content:encoded>
    </item>
  </channel>
</rss>
