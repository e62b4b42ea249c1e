<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>{id}</id>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <name>Poker Thirteen</name>
  <name xml:lang="zh_TW">撲克十三支</name>
  <name xml:lang="zh_CN">扑克十三支</name>
  <summary>Set thirteen cards in three rows</summary>
  <summary xml:lang="zh_TW">十三張牌排三墩</summary>
  <summary xml:lang="zh_CN">十三张牌排三墩</summary>
  <developer_name>The Poker Thirteen developers</developer_name>{url}
  <description>
    <p>Split 13 cards into rows of three, five and five, compare them with the other players' rows, and finish with the most points. Points unlock card art that can be mixed freely, and you can make cards from your own photos.</p>
    <p xml:lang="zh_TW">把 13 張牌排成三墩，和其他玩家逐墩比牌，總分最高的人獲勝。贏來的分數可以解鎖牌面、自由搭配，也可以用自己的照片做牌。</p>
    <p xml:lang="zh_CN">把 13 张牌排成三墩，和其他玩家逐墩比牌，总分最高的人获胜。赢来的分数可以解锁牌面、自由搭配，也可以用自己的照片做牌。</p>
  </description>
  <launchable type="desktop-id">{id}.desktop</launchable>
  <provides>
    <binary>thirteen</binary>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="{version}" date="{date}"/>
  </releases>
</component>
