<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ say.language }}">
  <id>{{ urn("") }}</id>
  <title>{{ say("game_feed_title", name=opener, feed=thread.feed, opened=thread.opened) }}</title>
  <updated>{{ (entries | map(attribute="at") | max if entries else thread.opened).isoformat(timespec="seconds") }}</updated>
  <author><name>{{ say("game_referee") }}</name></author>
  <link rel="self" href="{{ page }}/feed.atom?lang={{ say.language }}"/>
  <link rel="alternate" type="text/html" href="{{ page }}"/>
  {% for entry in entries | reverse %}
  <entry>
    <id>{{ urn(entry.id) }}</id>
    <title>{{ entry.sentence }}</title>
    <updated>{{ entry.at.isoformat(timespec="seconds") }}</updated>
    <category term="{{ entry.verdict }}"/>
    <link rel="alternate" type="text/html" href="{{ page }}{{ '?game=%d&at=%d' % (entry.game_number, entry.id) if entry.game_number }}"/>
    {% if entry.url %}
    <link rel="related" href="{{ entry.url }}"/>
    {% endif %}
    <content type="xhtml">
      <div xmlns="http://www.w3.org/1999/xhtml">
        <p>{{ entry.sentence }}</p>
        {% if entry.game and not thread.state.unclear %}
        <pre>{{ as_text(entry.game) }}</pre>
        {% endif %}
      </div>
    </content>
  </entry>
  {% endfor %}
</feed>
