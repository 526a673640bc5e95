<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/">
  <channel>
    <title>Hyperfunnel Blog (fiction)</title>
    <link>https://hyperfunnel.example/</link>
    <description>Written for Masthead's sample. The publisher, its stories and their figures are invented.</description>
    <language>en</language>
    <item>
      <title>Hyperfunnel moves from seats to credits in February</title>
      <link>https://hyperfunnel.example/hyperfunnel-moves-from-seats-to-credits-in-february</link>
      <guid>https://hyperfunnel.example/hyperfunnel-moves-from-seats-to-credits-in-february</guid>
      <pubDate>Thu, 17 Dec 2026 12:00:00 +0000</pubDate>
      <content:encoded><![CDATA[
        <p>Hyperfunnel announced today that its per seat pricing will end on 1 February, when every subscription moves
        to usage-based credits. The Team plan, which costs $79 a seat each month, becomes a shared pool of 5,000 credits
        for $400.</p>
        <p>Researching one prospect uses 2 credits, and drafting one email uses 1 credit. Unused credits expire at the
        end of each billing month. Extra credits cost $0.12 each and are charged automatically unless an administrator
        sets a cap.</p>
        <p>We changed the pricing because inference now takes 31% of our revenue, and the busiest customers cost more to
        serve than they pay. We compared the two price lists against October's usage, and 62% of customers would have
        paid less under credits. About 9% of customers would have paid at least twice as much.</p>
        <p>Annual contracts keep their present price until renewal. The free tier closes to new signups in January, and
        is replaced by a free trial of 14 days.</p>
        <p>October may not be a typical month for customers whose campaigns are seasonal. Administrators can download a
        usage history from the billing page, with a forecast of the first invoice under the new packaging.</p>
        <p>Set a monthly spending cap before February if your finance team needs a predictable bill. Contact sales to
        discuss a volume discount.</p>
      ]]></content:encoded>
    </item>
    <item>
      <title>The autonomous revenue revolution is here</title>
      <link>https://hyperfunnel.example/the-autonomous-revenue-revolution-is-here</link>
      <guid>https://hyperfunnel.example/the-autonomous-revenue-revolution-is-here</guid>
      <pubDate>Wed, 16 Dec 2026 11:00:00 +0000</pubDate>
      <content:encoded><![CDATA[
        <p>Traditional sales is dead, and autonomous AI agents are revolutionising the way every company finds revenue.
        Hyperfunnel Autopilot is the game-changing agent that turns any CRM into an unstoppable growth engine.</p>
        <p>Teams that switch to Autopilot unlock 10x pipeline with zero extra headcount, guaranteed. Our next-generation
        AI finds each buyer, writes each email, handles each objection and closes each deal while your sales team
        sleeps. Seamless integration with your whole stack makes adoption effortless for companies of every size.</p>
        <p>The world's most visionary revenue leaders already understand that agentic selling changes everything about
        go-to-market. Forecast calls, discovery calls and marketing campaigns will all be obsolete within a year.
        Companies that hesitate over autonomous outbound will be left behind by competitors with limitless capacity.</p>
        <p>Customers tell us that the results feel like magic from the very first morning. Conversion skyrockets at
        every stage of the funnel as the agent learns what each prospect secretly wants. Churn becomes a memory, and
        expansion revenue takes care of itself.</p>
        <p>Our platform is powered by a cutting-edge reasoning core with unparalleled knowledge of buyer psychology.
        Autopilot needs no training, no clean data and no supervision, so the return on investment begins at once.</p>
        <p>Places in the founding programme are strictly limited. Book a demo today, and join the waiting list for
        Autopilot Max.</p>
      ]]></content:encoded>
    </item>
  </channel>
</rss>
